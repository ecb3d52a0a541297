package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import java.util.Map;

/**
 * Keeps Grid Engine from misreading a script, whatever template made it: a line of the job's own
 * text for a directive, or a program's exit status for an order.
 */
final class Safeguards {
  private static final Layout HIDDEN = Layout.load(GridEngineDialect.FILES, "hidden.ftl");
  private static final String PLAIN_STATUS = GridEngineDialect.FILES.shell("plain-status.sh");
  private static final String DIRECTIVE = "\n" + DirectiveReader.PREFIX;

  private Safeguards() {}

  static String in(String script) {
    int body = firstCommand(script);
    return script.substring(0, body) + PLAIN_STATUS + "\n" + hidden(script.substring(body));
  }

  /** Code that does the same, and has no line that looks like a directive. */
  private static String hidden(String code) {
    if (!code.contains(DIRECTIVE)) {
      return code;
    }
    String quoted = code.replace("'", "'\\''").replace(DIRECTIVE, "\n''" + DirectiveReader.PREFIX);
    return HIDDEN.code(Map.of("code", new Encoded("'" + quoted + "'")), Shell.BASH) + "\n";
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
