package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.word.Shell;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a file pattern so that a part of an array opens the files that the whole would have. */
public final class PartPattern {
  private static final Pattern FIELD = Pattern.compile("%(\\d{0,9})(.)");
  private static final int WIDEST_NUMBER = 10;

  private PartPattern() {}

  /** For the block of 1,000 indices from 2,000 on, {@code %a} becomes {@code 2%3a}. */
  public static String withIndex(String pattern, ArrayPart part) {
    if (part.offset() == 0 || isLiteral(pattern)) {
      return pattern;
    }
    String result =
        FIELD.matcher(pattern).replaceAll(field -> Matcher.quoteReplacement(index(field, part)));
    // Slurm takes a bare number for a task's id.
    return result.matches("[+-]?\\d+") && !result.equals(pattern) ? "./" + result : result;
  }

  /** Shell code for the pattern with this id, also shell code, as {@code %A}; if it has that. */
  public static Optional<String> withArrayId(String pattern, String id) {
    StringBuilder code = new StringBuilder();
    int done = 0;
    for (Matcher field = FIELD.matcher(pattern); !isLiteral(pattern) && field.find(); ) {
      if (field.group(2).equals("A")) {
        code.append(quoted(pattern.substring(done, field.start())));
        code.append(
            width(field) == 0
                ? "\"" + id + "\""
                : "\"$(printf %0" + width(field) + "d \"" + id + "\")\"");
        done = field.end();
      }
    }
    return done == 0
        ? Optional.empty()
        : Optional.of(
            (pattern.matches("[+-]?(\\d|%\\d*A)+") ? "./" : "")
                + code
                + quoted(pattern.substring(done)));
  }

  private static String index(MatchResult field, ArrayPart part) {
    int blockSize = part.whole().blockSize();
    int digits = Integer.toString(blockSize).length() - 1;
    if (field.group(2).equals("a")) {
      String leading = Integer.toString(part.offset() / blockSize);
      return "0".repeat(Math.max(0, width(field) - digits - leading.length()))
          + leading
          + (digits == 0 ? "" : "%" + digits + "a");
    }
    // %b is the index's last digit, which only blocks of one index lose.
    return field.group(2).equals("b") && digits == 0
        ? "0".repeat(Math.max(0, width(field) - 1)) + part.offset() % 10
        : field.group();
  }

  private static int width(MatchResult field) {
    return field.group(1).isEmpty() ? 0 : Math.min(WIDEST_NUMBER, Integer.parseInt(field.group(1)));
  }

  /** A backslash turns every field off. */
  private static boolean isLiteral(String pattern) {
    return pattern.contains("\\");
  }

  private static String quoted(String text) {
    return text.isEmpty() ? "" : Shell.BASH.quote(text);
  }
}
