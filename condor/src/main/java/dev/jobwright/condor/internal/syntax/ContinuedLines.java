package dev.jobwright.condor.internal.syntax;

import java.util.regex.Pattern;

/**
 * Breaks the long statements of submit files and DAGs. HTCondor drops a last backslash and the next
 * line's indentation, and keeps the rest, so a break after a blank is safe even within quotes.
 */
public final class ContinuedLines {
  private static final int WIDTH = 120;
  private static final String INDENT = "    ";
  private static final String BREAK = "\\\n" + INDENT;

  /** Further blanks would be lost as indentation, and a # would begin a comment. */
  private static final Pattern WORD_START = Pattern.compile("(?<= )(?=[^\\x00-\\x20#])");

  private static final Pattern CLAUSE_START = Pattern.compile("(?<= )(?=(\\|\\||&&) )");
  private static final Pattern OPTION_START = Pattern.compile("(?<=[^=] )(?=--?[A-Za-z])");

  private ContinuedLines() {}

  /** The statement, on as few lines as it takes. An expression is broken between its clauses. */
  public static String wrap(String statement) {
    if (statement.length() <= WIDTH) {
      return statement;
    }
    Lines lines = new Lines();
    for (String clause : CLAUSE_START.split(statement, -1)) {
      lines.breakBefore(clause);
      lines.fill(clause);
    }
    return lines.toString();
  }

  /** The same for a program's arguments, with one option to a line. */
  public static String wrapOptions(String statement) {
    if (statement.length() <= WIDTH) {
      return statement;
    }
    Lines lines = new Lines();
    boolean inQuotes = false;
    for (String option : OPTION_START.split(statement, -1)) {
      if (!inQuotes) {
        lines.breakLine();
      }
      lines.fill(option);
      inQuotes ^= option.chars().filter(c -> c == '\'').count() % 2 == 1;
    }
    return lines.toString();
  }

  /** The text with each statement that this class has broken on one line again. */
  public static String join(String text) {
    return text.replace(BREAK, "");
  }

  private static final class Lines {
    private final StringBuilder text = new StringBuilder();
    private int column;

    void fill(String words) {
      for (String word : WORD_START.split(words, -1)) {
        breakBefore(word);
        text.append(word);
        column += word.length();
      }
    }

    /** Begins a line unless the piece, and a backslash after it, fit on this one. */
    void breakBefore(String piece) {
      if (column + piece.length() >= WIDTH) {
        breakLine();
      }
    }

    void breakLine() {
      if (column > INDENT.length()) {
        text.append(BREAK);
        column = INDENT.length();
      }
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }
}
