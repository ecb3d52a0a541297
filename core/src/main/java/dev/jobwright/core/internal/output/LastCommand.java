package dev.jobwright.core.internal.output;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Shell code, cut before its last line. Lines that a backslash or quotes join count as one.
 *
 * @param linesBefore whole lines
 * @param isSimple whether the last line is one command, with no operator and nothing left open
 */
public record LastCommand(String linesBefore, String code, boolean isSimple) {
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final String CONTINUED = " \\\n";

  public static LastCommand of(String script) {
    ShellScanner scanner = new ShellScanner();
    int start = 0;
    boolean hasOperator = false;
    for (int i = 0; i < script.length(); i++) {
      boolean isLineBreak = script.charAt(i) == '\n';
      if (isLineBreak || isOperator(script, i)) {
        scanner.scan(CharBuffer.wrap(script, 0, i));
        boolean escaped = scanner.escapesNext(i);
        scanner.scan(CharBuffer.wrap(script, 0, i + 1));
        if (!escaped && scanner.isAtTopLevel()) {
          hasOperator = !isLineBreak;
          start = isLineBreak ? i + 1 : start;
        }
      }
    }
    scanner.scan(script);
    return new LastCommand(
        script.substring(0, start),
        script.substring(start).stripLeading(),
        !hasOperator && scanner.isAtTopLevel());
  }

  /** The words of the last line, each with its quotes. */
  public List<String> words() {
    return WORD.matcher(ShellScanner.syntaxOf(code))
        .results()
        .map(word -> code.substring(word.start(), word.end()))
        .toList();
  }

  /** The last line, cut where a backslash continues it between two words. */
  public List<String> lines() {
    String syntax = ShellScanner.syntaxOf(code);
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (int at = code.indexOf(CONTINUED); at >= 0; at = code.indexOf(CONTINUED, at + 1)) {
      if (syntax.charAt(at) == ' ') {
        lines.add(code.substring(start, at));
        start = at + CONTINUED.length();
      }
    }
    // A blank at the end may be an escaped one.
    int end = syntax.stripTrailing().length();
    if (end > start) {
      lines.add(code.substring(start, end));
    }
    return lines;
  }

  /** The {@code &} of a redirection is none. */
  static boolean isOperator(CharSequence script, int at) {
    char c = script.charAt(at);
    char previous = at > 0 ? script.charAt(at - 1) : ' ';
    char next = at + 1 < script.length() ? script.charAt(at + 1) : ' ';
    return c == ';' || c == '|' || (c == '&' && previous != '>' && previous != '<' && next != '>');
  }
}
