package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Script;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Map;

/** A job's whole script, started by a bash script that prepares for it. */
final class WrappedScript {
  private static final Layout LAYOUT =
      Layout.load(
          ResourceFiles.of(file -> WrappedScript.class.getResourceAsStream(file)),
          "wrapped-script.ftl");

  private WrappedScript() {}

  /** As the kernel reads a first line: the program, and all the rest as one argument. */
  static List<String> command(String interpreter) {
    return List.of(interpreter.strip().split("[ \t]+", 2));
  }

  static Script of(Script own, List<String> firstLines) {
    String text = "#!" + own.interpreter() + "\n" + own.body();
    Map<String, Object> values =
        Map.of(
            "firstLines",
            Encoded.each(firstLines),
            "script",
            new Encoded(HereDocument.of(text)),
            "interpreter",
            command(own.interpreter()));
    return Script.of("/bin/bash", "\n" + LAYOUT.code(values, Shell.BASH) + "\n");
  }
}
