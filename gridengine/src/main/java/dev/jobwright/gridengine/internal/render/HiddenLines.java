package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import java.util.Map;

/** Keeps qsub from taking a line of a job's own text, such as a here-document, for a directive. */
final class HiddenLines {
  private static final Layout HIDDEN = Layout.load(GridEngineDialect.FILES, "hidden.ftl");
  private static final String DIRECTIVE = "\n" + DirectiveReader.PREFIX;

  private HiddenLines() {}

  /** A script that does the same, and has no such line below its first command. */
  static String in(String script) {
    int body = firstCommand(script);
    if (script.indexOf(DIRECTIVE, body) < 0) {
      return script;
    }
    String quoted =
        script
            .substring(body)
            .replace("'", "'\\''")
            .replace(DIRECTIVE, "\n''" + DirectiveReader.PREFIX);
    return script.substring(0, body)
        + HIDDEN.code(Map.of("code", new Encoded("'" + quoted + "'")), Shell.BASH)
        + "\n";
  }

  private static int firstCommand(String script) {
    int start = 0;
    while (start < script.length()) {
      int end = script.indexOf('\n', start);
      String line = script.substring(start, end < 0 ? script.length() : end).strip();
      if (!line.isEmpty() && !line.startsWith("#")) {
        break;
      }
      start = end < 0 ? script.length() : end + 1;
    }
    return start;
  }
}
