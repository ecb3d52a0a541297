package dev.jobwright.core.internal.check;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The variables and commands that a job can use only under one scheduler.
 *
 * @param title the scheduler's name in messages, which identifies it
 * @param commands each a regular expression
 * @param remedy how a job can do without them
 */
public record Vocabulary(
    String title, List<String> variablePrefixes, List<String> commands, String remedy) {
  // Written out, since linking a record's own equals and hashCode slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Vocabulary that && title.equals(that.title);
  }

  @Override
  public int hashCode() {
    return title.hashCode();
  }

  /** Finds the variables that code reads with no fallback. */
  Pattern variablePattern() {
    return Pattern.compile("(?<=[$'\"{])" + anyOf(variablePrefixes) + "\\w{1,64}(?!\\w|:?[-=])");
  }

  Pattern commandPattern() {
    return Pattern.compile("(?<![\\w$.-])" + anyOf(commands) + "(?![\\w./=-])");
  }

  private static String anyOf(List<String> patterns) {
    return patterns.isEmpty() ? "(?!)" : "(?:" + String.join("|", patterns) + ")";
  }
}
