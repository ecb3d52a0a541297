package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.Lookalike;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.WordSyntax;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a single value as text, a word, a number or a flag. */
public final class Scalars {
  private static final Pattern SHELL_EXPANSION =
      Pattern.compile("\\$(?:row\\.|array\\.|params\\.)?[A-Za-z_]\\w*|~(?=/|$)");

  /**
   * A variable in a path, as in /opt/bin:$PATH. Values with blanks are skipped, since they may be
   * shell code.
   */
  private static final Pattern VARIABLE_IN_PATH =
      Pattern.compile("(?<=[/:=])\\$[A-Z][A-Z0-9_]++(?!\\w)");

  private Scalars() {}

  /**
   * Reads a word. Warns of what a shell would have expanded, and of what was likely mistyped.
   *
   * @param quoted whether it stood in quotes
   */
  public static Word word(String text, boolean quoted, Reading at) {
    warnOfLookalike(text, quoted, at);
    WindowsPaths.checkValue(text, at);
    Matcher expansion = SHELL_EXPANSION.matcher(text);
    if (expansion.lookingAt()
        || (text.indexOf(' ') < 0 && expansion.usePattern(VARIABLE_IN_PATH).find())) {
      String name = expansion.group().equals("~") ? "HOME" : expansion.group().substring(1);
      at.warning(
          CoreCode.STAYS_TEXT,
          expansion.group() + " stays text",
          "write ${" + name + "} to read the variable");
    }
    return WordSyntax.parse(text, at.values());
  }

  static void warnOfLookalike(String text, boolean quoted, Reading at) {
    Optional<Lookalike> found = Lookalike.inWord(text, quoted);
    if (found.isPresent()) {
      at.warning(CoreCode.LOOKALIKE, found.get().message(), found.get().remedy());
    }
  }

  static String text(Node node) {
    if (node instanceof Node.Scalar scalar) {
      return scalar.text();
    }
    if (node instanceof Node.Converted) {
      throw WrongType.of(
          node,
          "text",
          "put it in quotes: a Jackson tree or buffer does not keep how it was spelt");
    }
    throw WrongType.of(node, "one value", "quote text that holds \": \" or begins with [ or {");
  }

  static String fixed(Word word) {
    return word.asText()
        .orElseThrow(
            () ->
                Require.refusal(
                    CoreCode.RUN_TIME_VALUE,
                    "",
                    "this value is fixed when the file is read, so it cannot read "
                        + Report.quote(word),
                    "write it out, or use ${params.NAME}"));
  }

  static int integer(String text) {
    if (!text.strip().matches("[-+]?\\d{1,9}(\\.0+)?")) {
      throw Require.invalid(
          "",
          Report.quote(text) + " is not a whole number of up to nine digits",
          "write digits only, such as 4");
    }
    return new BigDecimal(text.strip()).intValueExact();
  }

  static double decimal(String text) {
    if (!text.strip().matches("\\d{1,9}(\\.\\d{1,17})?")) {
      throw Require.invalid(
          "", Report.quote(text) + " is not a number", "write it with a point, such as 7.5");
    }
    return Double.parseDouble(text);
  }

  static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default ->
          throw Require.invalid(
              "", Report.quote(text) + " is neither true nor false", "write true or false");
    };
  }
}
