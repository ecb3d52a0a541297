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
public final class ShellScanner {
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

  private record Pending(String delimiter, Context context, int commandFrom) {}

  /** Something that is open. */
  private static final class Frame {
    final Context context;

    /** Where its text begins; in code, where the current command does. */
    int from;

    Frame(Context context, int from) {
      this.context = context;
      this.from = from;
    }
  }

  private final Frame top = new Frame(Context.CODE, 0);

  /** Innermost first. Each open parenthesis is a further entry. */
  private final Deque<Frame> open = new ArrayDeque<>();

  private final Deque<Pending> hereDocuments = new ArrayDeque<>();
  private int position;

  /**
   * The script's bare syntax, at the same offsets. What is quoted or escaped becomes letters, a
   * comment becomes a lone {@code #}, and here-documents and escaped line breaks become blanks.
   */
  public static String syntaxOf(String script) {
    ShellScanner scanner = new ShellScanner();
    StringBuilder syntax = new StringBuilder(script.length());
    while (scanner.position < script.length()) {
      char c = script.charAt(scanner.position);
      boolean joinsLines = script.startsWith("\\\n", scanner.position);
      Context before = scanner.outermost();
      scanner.read(script);
      char shown =
          switch (before) {
            case CODE -> joinsLines ? ' ' : "\\'\"`".indexOf(c) >= 0 ? 'x' : c;
            case COMMENT -> c == '\n' ? c : ' ';
            case HERE_DOCUMENT, LITERAL_HERE_DOCUMENT -> ' ';
            default -> 'x';
          };
      syntax.append(
          before == Context.CODE && scanner.context() == Context.ARITHMETIC ? 'x' : shown);
      while (syntax.length() < Math.min(scanner.position, script.length())) {
        syntax.append(shown == ' ' ? ' ' : 'x');
      }
    }
    return syntax.toString();
  }

  /** Reads what has been added to the script since the last call. */
  Context scan(CharSequence script) {
    while (position < script.length()) {
      read(script);
    }
    return context();
  }

  private void read(CharSequence script) {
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
          endLine();
        }
      }
      case HERE_DOCUMENT, LITERAL_HERE_DOCUMENT -> inHereDocument(c, script);
    }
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

  /** Where the text within the open quotes or here-document begins. */
  int quotedFrom() {
    return innermost().from;
  }

  /** Where the command begins that the end of the script, or its here-document, belongs to. */
  int commandFrom() {
    if (context() == Context.HERE_DOCUMENT || context() == Context.LITERAL_HERE_DOCUMENT) {
      return hereDocuments.getFirst().commandFrom();
    }
    return open.stream()
        .filter(frame -> frame.context == Context.CODE)
        .findFirst()
        .orElse(top)
        .from;
  }

  private void push(Context context) {
    open.push(new Frame(context, position));
  }

  private Frame innermost() {
    return open.isEmpty() ? top : open.getFirst();
  }

  private Context context() {
    return innermost().context;
  }

  /** The outermost context that is not code, if there is one. */
  private Context outermost() {
    Context outermost = Context.CODE;
    for (Frame frame : open) {
      outermost = frame.context == Context.CODE ? outermost : frame.context;
    }
    return outermost;
  }

  private void inCode(char c, CharSequence script) {
    char previous = position < 2 ? '\n' : script.charAt(position - 2);
    switch (c) {
      case '\\' -> position++;
      case '\'' -> push(previous == '$' ? Context.ESCAPE_QUOTES : Context.SINGLE_QUOTES);
      case '"' -> push(Context.DOUBLE_QUOTES);
      case '`' -> push(Context.BACKTICKS);
      case '(' -> push(previous == '(' ? Context.ARITHMETIC : Context.CODE);
      // A pattern of "case" ends in a parenthesis that none has opened.
      case ')' -> {
        if (open.poll() == null) {
          top.from = position;
        }
      }
      case ';', '|', '&' -> {
        if (LastCommand.isOperator(script, position - 1)) {
          innermost().from = position;
        }
      }
      case '\n' -> endLine();
      case '#' -> {
        if (" \t\n;&|(".indexOf(previous) >= 0) {
          push(Context.COMMENT);
        }
      }
      case '<' -> {
        Matcher start = HERE_DOCUMENT.matcher(script).region(position - 1, script.length());
        if (previous != '<' && start.lookingAt()) {
          Context inside =
              start.group(1).isEmpty() ? Context.HERE_DOCUMENT : Context.LITERAL_HERE_DOCUMENT;
          hereDocuments.add(new Pending(start.group(2), inside, innermost().from));
          position = start.end();
        }
      }
      default -> {}
    }
  }

  private void inArithmetic(char c) {
    if (c == '(') {
      push(Context.ARITHMETIC);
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
        endLine();
      }
    } else if (context() == Context.HERE_DOCUMENT && c == '\\') {
      position++;
    } else if (context() == Context.HERE_DOCUMENT) {
      openSubstitution(c, script);
    }
  }

  private void endLine() {
    innermost().from = position;
    Pending next = hereDocuments.peekFirst();
    if (next != null && open.stream().noneMatch(frame -> frame.context == next.context())) {
      push(next.context());
    }
  }

  private void openSubstitution(char c, CharSequence script) {
    if (c == '`') {
      push(Context.BACKTICKS);
    } else if (c == '$' && position < script.length() && script.charAt(position) == '(') {
      position++;
      push(Context.CODE);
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
