package dev.jobwright.sdk.combined;

import dev.jobwright.core.Artifacts;
import dev.jobwright.sdk.combined.Mismatch.Aspect;
import java.util.List;
import java.util.regex.Pattern;

/** Lines of generated files stay within 120 columns, unless one word alone would not fit. */
final class LineWidth {
  private static final int COLUMNS = 120;

  /** A word of the shell, in which quoted blanks do not count as blanks. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?:\\$'(?:\\\\.|[^'\\\\])*+'|'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|\\S)++");

  private LineWidth() {}

  static List<Mismatch> judge(Artifacts rendered) {
    return rendered.files().stream()
        .flatMap(file -> file.text().lines())
        .filter(LineWidth::isTooLong)
        .map(line -> new Mismatch(Aspect.LAYOUT, "too long: " + line))
        .toList();
  }

  static boolean isTooLong(String line) {
    int longest =
        WORD.matcher(line).results().mapToInt(word -> word.group().length()).max().orElse(0);
    int indent = line.length() - line.stripLeading().length();
    return line.length() > COLUMNS && indent + longest + " \\".length() <= COLUMNS;
  }
}
