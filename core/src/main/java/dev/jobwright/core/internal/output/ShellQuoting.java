package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.word.Shell;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/**
 * Quotes a value for the place in a shell script where a template prints it. Quoting it as a word
 * would not do everywhere: within {@code "..."}, the word's own quotes would end the template's.
 */
public final class ShellQuoting implements Quoting {
  private static final Pattern HARMLESS = Pattern.compile("[\\w./:=,+@%-]+");

  /** The start of a command that reads its arguments as shell code a second time. */
  private static final Pattern EVALUATES =
      Pattern.compile(
          "(?:^|[;&|({]|\\b(?:then|do|else|exec) )\\s*+(?:trap|eval|ssh)\\s[^;&|]*+$|sh(?: +-\\w+)*"
              + " +-\\w*c +$");

  private final Shell shell;
  private final ShellScanner scanner = new ShellScanner();

  public ShellQuoting(Shell shell) {
    this.shell = shell;
  }

  @Override
  public String quote(String value, CharSequence before) {
    if (before.length() == 0) {
      return shell.quote(value);
    }
    ShellScanner.Context context = scanner.scan(before);
    return encode(forSecondReading(value, context, before), context, before);
  }

  /** In {@code trap 'echo "VALUE"' EXIT} the shell reads the value twice, so it is quoted twice. */
  private String forSecondReading(String value, ShellScanner.Context context, CharSequence before) {
    boolean quoted =
        context == ShellScanner.Context.SINGLE_QUOTES
            || context == ShellScanner.Context.DOUBLE_QUOTES;
    String command =
        Quoting.currentLine(quoted ? CharBuffer.wrap(before, 0, scanner.quotedFrom() - 1) : before);
    if (!(quoted || context == ShellScanner.Context.CODE) || !EVALUATES.matcher(command).find()) {
      return value;
    }
    if (!quoted || command.matches(".*(['\"].*|\\S)")) {
      return harmless(
          value,
          "in code that the shell reads twice",
          "assign it to a variable first, and read that");
    }
    String code = before.subSequence(scanner.quotedFrom(), before.length()).toString();
    return new ShellQuoting(shell)
        .quote(
            value,
            context == ShellScanner.Context.SINGLE_QUOTES
                ? code
                : code.replaceAll("\\\\([\"$`\\\\])", "$1"));
  }

  private String encode(String value, ShellScanner.Context context, CharSequence before) {
    boolean hasControls = value.chars().anyMatch(Character::isISOControl);
    return switch (context) {
      case CODE -> shell.quote(checkedAfter(before, value));
      // Bash's form is always one line.
      case COMMENT -> Shell.BASH.quote(value);
      case DOUBLE_QUOTES ->
          hasControls
              ? '"' + shell.quote(checkedAfter(before, value)) + '"'
              : checkedAfter(before, value).replaceAll("[\"$`\\\\]", "\\\\$0");
      case SINGLE_QUOTES ->
          hasControls ? "'" + shell.quote(value) + "'" : value.replace("'", "'\\''");
      case ESCAPE_QUOTES -> "'" + shell.quote(checkedAfter(before, value)) + "$'";
      case HERE_DOCUMENT -> oneLine(checkedAfter(before, value)).replaceAll("[$`\\\\]", "\\\\$0");
      case LITERAL_HERE_DOCUMENT -> oneLine(value);
      case BACKTICKS -> harmless(value, "between backticks", "write $(...) instead");
      case ARITHMETIC -> harmless(value, "in arithmetic", "print a number there");
    };
  }

  /** After {@code $} or a backslash, the value's first character would become syntax. */
  private static String checkedAfter(CharSequence before, String value) {
    char last = before.charAt(before.length() - 1);
    boolean escaped = before.length() > 1 && before.charAt(before.length() - 2) == '\\';
    return (last == '$' || last == '\\') && !escaped
        ? harmless(value, "directly after " + last, "put a backslash before the " + last)
        : value;
  }

  private String oneLine(String value) {
    if (value.contains("\n") || value.contains("\r") || value.strip().equals(scanner.delimiter())) {
      throw Quoting.refusal(value, "in a here-document, which it could end", "print it with echo");
    }
    return value;
  }

  private static String harmless(String value, String place, String remedy) {
    if (!HARMLESS.matcher(value).matches()) {
      throw Quoting.refusal(value, place, remedy);
    }
    return value;
  }
}
