package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An {@link InteractiveLine} laid out for a person to read, and for bash to run. */
public final class InteractiveFile {
  private static final Layout LAYOUT =
      Layout.load(
          ResourceFiles.of(file -> InteractiveFile.class.getResourceAsStream(file)),
          "interactive.ftl");

  private InteractiveFile() {}

  public static String of(CommandLine line) {
    List<String> arguments = line.arguments();
    int last = arguments.size() - 1;
    String script = arguments.get(last);
    List<Word> words = Words.texts(arguments);
    Map<String, Object> values = new HashMap<>();
    // A here-document ends in a line break, which is harmless only at the end of shell code.
    if (last >= 2
        && arguments.get(last - 2).matches("(/bin/)?bash")
        && arguments.get(last - 1).equals("-c")
        && script.contains("\n")
        && !script.contains("\r")
        && !script.endsWith("\\")) {
      values.put("script", new Encoded(script));
      values.put("end", new Encoded(HereDocument.absentFrom(script, "END_OF_SCRIPT")));
      words = Copies.plus(words.subList(0, last), Words.shell("\"$job_script\""));
    }
    values.put("command", Encoded.lines(Command.of(words).lines(Shell.BASH, List.of())));
    return LAYOUT.code(values, Shell.BASH) + "\n";
  }
}
