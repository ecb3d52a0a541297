package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import org.jspecify.annotations.Nullable;

/**
 * One option on its way to Slurm.
 *
 * @param name the long name
 * @param field where it came from
 */
public record RenderedOption(String name, @Nullable String value, String field) {
  /** The option as one argument of a command. */
  public String argument() {
    return value == null ? "--" + name : "--" + name + "=" + value;
  }

  /**
   * The encoder for {@code #SBATCH} lines, which are not shell: blanks split, {@code #} starts a
   * comment, a backslash escapes even inside quotes, and nothing is expanded.
   */
  public String directive(Report report) {
    if (value == null || isPlain(value)) {
      return value == null ? "#SBATCH --" + name : "#SBATCH --" + name + "=" + value;
    }
    if (value.indexOf('\n') >= 0) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          Report.quote(value) + " holds a line break, for which an #SBATCH line has no form",
          "remove the line break");
    }
    return "#SBATCH --" + name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static boolean isPlain(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c <= ' ' || c > '~' || c == '"' || c == '\'' || c == '\\' || c == '#') {
        return false;
      }
    }
    return !value.isEmpty();
  }
}
