package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.word.Shell;
import java.util.regex.Pattern;

/**
 * The encoder for {@code #SBATCH} lines, which are not shell: blanks split, {@code #} starts a
 * comment, a backslash escapes even inside quotes, and nothing is expanded. On any other line of a
 * script it quotes for the shell.
 */
public final class DirectiveQuoting implements Quoting {
  private static final Pattern CLOSED =
      Pattern.compile("\\\\.|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'");

  /** Slurm 20.11 starts a component at these words, wherever in a line they stand. */
  private static final Pattern SEPARATOR = Pattern.compile("(?i)(het|pack)(?=job)");

  private final Quoting shell = new ShellQuoting(Shell.BASH);

  @Override
  public String quote(String value, CharSequence before) {
    String line = Quoting.currentLine(before);
    if (!line.startsWith("#SBATCH")) {
      return shell.quote(value, before);
    }
    if (value.indexOf('\n') >= 0) {
      throw Quoting.refusal(
          value, "on an #SBATCH line, which has no form for a line break", "remove the line break");
    }
    boolean inQuotes = CLOSED.matcher(line).replaceAll("").matches(".*['\"].*");
    return inQuotes ? withoutSeparators(value.replaceAll("['\"\\\\]", "\\\\$0")) : value(value);
  }

  static String value(String value) {
    return isPlain(value)
        ? value
        : '"' + withoutSeparators(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  private static String withoutSeparators(String escaped) {
    return SEPARATOR.matcher(escaped).replaceAll("$1\\\\");
  }

  private static boolean isPlain(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c <= ' ' || c > '~' || c == '"' || c == '\'' || c == '\\' || c == '#') {
        return false;
      }
      if ((c == 'j' || c == 'J') && i > 0 && SEPARATOR.matcher(value).find()) {
        return false;
      }
    }
    return !value.isEmpty();
  }
}
