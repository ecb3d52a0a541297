package dev.jobwright.core.internal.output;

import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a shell script as it is written, to tell what its end lies in: code, quotes, a comment or
 * a here-document.
 */
final class ShellScanner {
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \\t]*+(['\"\\\\]?)([^\\s'\";&|<>()]++)['\"]?");

  /** What the shell is reading. */
  enum Context {
    CODE,
    BACKTICKS,
    ARITHMETIC,
    SINGLE_QUOTES,
    DOUBLE_QUOTES,
    /** {@code $'...'}. */
    ESCAPE_QUOTES,
    COMMENT,
    HERE_DOCUMENT,
    /** One whose delimiter is quoted, so that nothing in it is expanded. */
    LITERAL_HERE_DOCUMENT
  }

  private record Pending(String delimiter, Context context) {}

  /** Innermost first. Each open parenthesis is a further entry. */
  private final Deque<Context> open = new ArrayDeque<>();

  private final Deque<Pending> hereDocuments = new ArrayDeque<>();
  private int position;

  /** Where the text of the quotes that were opened last begins. */
  private int quotedFrom;

  /** Reads what has been added to the script since the last call. */
  Context scan(CharSequence script) {
    while (position < script.length()) {
      char c = script.charAt(position++);
      switch (context()) {
        case CODE -> inCode(c, script);
        case BACKTICKS -> closeAt('`', c, true);
        case ARITHMETIC -> inArithmetic(c);
        case SINGLE_QUOTES -> closeAt('\'', c, false);
        case ESCAPE_QUOTES -> closeAt('\'', c, true);
        case DOUBLE_QUOTES -> {
          closeAt('"', c, true);
          openSubstitution(c, script);
        }
        case COMMENT -> {
          if (c == '\n') {
            open.pop();
            beginHereDocument();
          }
        }
        case HERE_DOCUMENT, LITERAL_HERE_DOCUMENT -> inHereDocument(c, script);
      }
    }
    return context();
  }

  /** Whether the script so far leaves nothing open: no quotes, parenthesis or comment. */
  boolean isAtTopLevel() {
    return open.isEmpty();
  }

  /** Whether the script so far, which has this length, ends in a backslash that escapes. */
  boolean escapesNext(int length) {
    return position > length;
  }

  /** The line that ends the here-document that is open. */
  String delimiter() {
    return hereDocuments.isEmpty() ? "" : hereDocuments.getFirst().delimiter();
  }

  /** Where the text within the open quotes begins. */
  int quotedFrom() {
    return quotedFrom;
  }

  private void openQuotes(Context quotes) {
    open.push(quotes);
    quotedFrom = position;
  }

  private Context context() {
    return open.isEmpty() ? Context.CODE : open.getFirst();
  }

  private void inCode(char c, CharSequence script) {
    char previous = position < 2 ? '\n' : script.charAt(position - 2);
    switch (c) {
      case '\\' -> position++;
      case '\'' -> openQuotes(previous == '$' ? Context.ESCAPE_QUOTES : Context.SINGLE_QUOTES);
      case '"' -> openQuotes(Context.DOUBLE_QUOTES);
      case '`' -> open.push(Context.BACKTICKS);
      case '(' -> open.push(previous == '(' ? Context.ARITHMETIC : Context.CODE);
      // A pattern of "case" ends in a parenthesis that none has opened.
      case ')' -> open.poll();
      case '\n' -> beginHereDocument();
      case '#' -> {
        if (" \t\n;&|(".indexOf(previous) >= 0) {
          open.push(Context.COMMENT);
        }
      }
      case '<' -> {
        Matcher start = HERE_DOCUMENT.matcher(script).region(position - 1, script.length());
        if (previous != '<' && start.lookingAt()) {
          Context inside =
              start.group(1).isEmpty() ? Context.HERE_DOCUMENT : Context.LITERAL_HERE_DOCUMENT;
          hereDocuments.add(new Pending(start.group(2), inside));
          position = start.end();
        }
      }
      default -> {}
    }
  }

  private void inArithmetic(char c) {
    if (c == '(') {
      open.push(Context.ARITHMETIC);
    } else {
      closeAt(')', c, false);
    }
  }

  private void inHereDocument(char c, CharSequence script) {
    if (c == '\n') {
      String line = Quoting.currentLine(CharBuffer.wrap(script, 0, position - 1));
      if (line.strip().equals(delimiter())) {
        open.pop();
        hereDocuments.remove();
        beginHereDocument();
      }
    } else if (context() == Context.HERE_DOCUMENT && c == '\\') {
      position++;
    } else if (context() == Context.HERE_DOCUMENT) {
      openSubstitution(c, script);
    }
  }

  private void beginHereDocument() {
    if (!hereDocuments.isEmpty() && !open.contains(hereDocuments.getFirst().context())) {
      open.push(hereDocuments.getFirst().context());
    }
  }

  private void openSubstitution(char c, CharSequence script) {
    if (c == '`') {
      open.push(Context.BACKTICKS);
    } else if (c == '$' && position < script.length() && script.charAt(position) == '(') {
      position++;
      open.push(Context.CODE);
    }
  }

  private void closeAt(char end, char c, boolean hasEscapes) {
    if (c == end) {
      open.pop();
    } else if (c == '\\' && hasEscapes) {
      position++;
    }
  }
}
