package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.word.Shell;
import java.util.regex.Pattern;

/**
 * Quotes a value for the place in a shell script where a template prints it. Quoting it as a word
 * would not do everywhere: within {@code "..."}, the word's own quotes would end the template's.
 */
public final class ShellQuoting implements Quoting {
  private static final Pattern HARMLESS = Pattern.compile("[\\w./:=,+@%-]+");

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
    String encoded = encode(forSecondReading(value, context, before), context, before);
    boolean joinsName = Quoting.endsInVariable(before) && encoded.matches("(?s)(\\w.*)?");
    return joinsName ? endOfName(value, context) + encoded : encoded;
  }

  /** What ends a variable's name and adds no text. */
  private static String endOfName(String value, ShellScanner.Context context) {
    return switch (context) {
      case CODE, DOUBLE_QUOTES -> "\"\"";
      case HERE_DOCUMENT, ARITHMETIC -> "${0+}";
      case BACKTICKS ->
          throw Quoting.refusal(
              value, "after a variable's name between backticks", "write $(...) instead");
      case COMMENT, SINGLE_QUOTES, ESCAPE_QUOTES, LITERAL_HERE_DOCUMENT -> "";
    };
  }

  private Reading reading(ShellScanner.Context context, CharSequence before) {
    return switch (context) {
      case CODE -> Reading.after(command(before, before.length()));
      case SINGLE_QUOTES, DOUBLE_QUOTES, ESCAPE_QUOTES ->
          Reading.after(command(before, scanner.quotedFrom() - 1));
      case HERE_DOCUMENT, LITERAL_HERE_DOCUMENT ->
          Reading.ofHereDocument(command(before, scanner.quotedFrom()));
      case COMMENT, BACKTICKS, ARITHMETIC -> Reading.AS_TEXT;
    };
  }

  private String command(CharSequence before, int end) {
    return before.subSequence(scanner.commandFrom(), end).toString();
  }

  /** In {@code trap 'echo "VALUE"' EXIT} the shell reads the value twice, so it is quoted twice. */
  private String forSecondReading(String value, ShellScanner.Context context, CharSequence before) {
    boolean afterVariable = Quoting.endsInVariable(before);
    if (!afterVariable && HARMLESS.matcher(value).matches()) {
      return value;
    }
    Reading reading = reading(context, before);
    if (reading == Reading.AS_TEXT) {
      return value;
    }
    if (reading == Reading.UNSURE || context == ShellScanner.Context.CODE) {
      if (afterVariable && context != ShellScanner.Context.CODE) {
        throw Quoting.refusal(
            value,
            "after a variable's name in code that a shell may read twice",
            "write that variable with braces, inside <#noparse>");
      }
      return harmless(
          value,
          "in code that a shell may read twice",
          "export it in a variable first, and have that code read the variable");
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
