package dev.jobwright.core.internal.word;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the heading of a sheet's column into the name of a row's column. */
public final class ColumnNames {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}_]+");
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

  private ColumnNames() {}

  /**
   * {@code learning-rate} is {@code learning_rate}. Empty if the heading has no letter or digit.
   */
  public static String of(String heading) {
    String words =
        BETWEEN_WORDS.matcher(Normalizer.normalize(heading, Normalizer.Form.NFC)).replaceAll(" ");
    String name = words.strip().replace(' ', '_');
    return name.matches("(?s)\\d.*") ? "_" + name : name;
  }

  /** The column's name for a variable or macro. Other letters than ASCII's become their codes. */
  public static String inAscii(String column) {
    return NOT_ASCII
        .matcher(column)
        .replaceAll(letter -> String.format(Locale.ROOT, "u%04x", letter.group().codePointAt(0)));
  }

  /**
   * The name for a heading in a job. One that is a name stays as it is; throws if there is none.
   */
  public static String required(String heading) {
    String name = Require.isVariableName(heading) ? heading : of(heading);
    if (name.isEmpty()) {
      throw Require.invalid(
          "rows", Report.quote(heading) + " names no column", "use a letter or digit in it");
    }
    return name;
  }

  /** The row with a name for each heading. Throws if two headings give the same. */
  public static Map<String, String> named(Map<String, String> row) {
    Map<String, String> named = new LinkedHashMap<>();
    Set<String> variables = new HashSet<>();
    row.forEach(
        (heading, value) -> {
          String name = required(heading);
          named.put(name, Objects.requireNonNull(value, heading));
          if (!variables.add(inAscii(name))) {
            throw Require.invalid(
                "rows", "two columns are both read as ${row." + name + "}", "rename one of them");
          }
        });
    return named;
  }
}
