package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.CommandTable;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement of a submit file that is being imported.
 *
 * @param macro the name under which {@code $(...)} reads it: in lower case, with + for {@code MY.}
 * @param key one name for all spellings of its command
 * @param reads the macros that it may read; this may include some that it does not
 * @param unconditional whether it holds for every job: it is in no condition, and before any queue
 */
public record Statement(
    NativeCommand command,
    int line,
    String macro,
    String key,
    Set<String> reads,
    boolean unconditional) {
  private static final Pattern REFERENCE =
      Pattern.compile("(?:\\$\\w*+\\(|\\bdefined\\s++)([^()$]*+)");
  private static final Pattern NAME = Pattern.compile("[\\w.+]++");

  static Statement of(NativeCommand command, int line, boolean unconditional) {
    Set<String> reads = references(command).map(Statement::macro).collect(Collectors.toSet());
    return new Statement(
        command,
        line,
        macro(command.name()),
        CommandTable.key(command.name()),
        reads,
        unconditional);
  }

  /** Every name that stands in a macro or after {@code defined}. */
  static Stream<String> references(NativeCommand command) {
    return REFERENCE
        .matcher(command.value())
        .results()
        .flatMap(reference -> NAME.matcher(reference.group(1)).results())
        .map(MatchResult::group);
  }

  static String macro(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.startsWith("my.") ? "+" + lower.substring(3) : lower;
  }

  public String value() {
    return command.value();
  }

  boolean isAssignment() {
    return !CommandTable.isKeyword(command);
  }
}
