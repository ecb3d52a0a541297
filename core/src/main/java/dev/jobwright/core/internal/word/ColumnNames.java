package dev.jobwright.core.internal.word;

import dev.jobwright.core.internal.report.Require;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns the heading of a sheet's column into the name of a row's column, which is a variable's. */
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
    // Spelling other letters out keeps headings in any alphabet apart.
    String name =
        NOT_ASCII
            .matcher(words.strip().replace(' ', '_'))
            .replaceAll(
                letter -> String.format(Locale.ROOT, "u%04x", letter.group().codePointAt(0)));
    return name.isEmpty() || Require.isVariableName(name) ? name : "_" + name;
  }
}
