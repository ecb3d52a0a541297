package dev.jobwright.condor.internal.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows the text of a submit file as a template prints it. Unlike the importer, it refuses
 * nothing: it skips a line that is no statement.
 */
public final class SubmitScanner {
  /** A statement, under the {@linkplain CommandTable#key one name} of its command or keyword. */
  public record Statement(String key, String value, boolean replacesEarlierValue) {
    public boolean isQueue() {
      return key.equals("queue");
    }
  }

  /** The groups are the sign, the name, the @ of a value of several lines, and the value. */
  static final Pattern ASSIGNMENT =
      Pattern.compile("(?s)\\s*+([-+]?)(\\w[\\w.]*+)\\s*+(@?)=\\s*+(.*)");

  private static final Pattern KEYWORD =
      Pattern.compile("(?is)\\s*+(queue|if|elif|else|endif|include)(?![\\w.])\\s*+(?!@?=)(.*)");

  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();

  /** The earlier lines of the current statement, which each ended in a backslash. */
  private final StringBuilder continued = new StringBuilder();

  private boolean isContinued;

  /** While a value of several lines is open: its command, its lines, and the line that ends it. */
  private String openName = "";

  private final List<String> openLines = new ArrayList<>();
  private String endLine = "";

  SubmitScanner() {}

  /** A scanner that has read this text. */
  public static SubmitScanner of(String text) {
    SubmitScanner scanner = new SubmitScanner();
    scanner.read(text);
    return scanner;
  }

  /** The statements whose last line has ended. */
  public List<Statement> statements() {
    return Collections.unmodifiableList(statements);
  }

  /** Whether the next character would begin a statement. */
  public boolean isAtStatementStart() {
    return !isContinued && !isInMultiLineValue() && line().isBlank();
  }

  void read(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        endLine();
      } else {
        line.append(text.charAt(i));
      }
    }
  }

  /** The current line so far. */
  String line() {
    return line.toString();
  }

  /** The current statement so far, with its earlier lines. */
  String statement() {
    return continued + line().stripLeading();
  }

  boolean isContinued() {
    return isContinued;
  }

  boolean isInMultiLineValue() {
    return !endLine.isEmpty();
  }

  private void endLine() {
    String text = line().trim();
    line.setLength(0);
    if (text.startsWith("#")) {
      if (!isContinued) {
        return;
      }
      // Of a comment within a continued statement, HTCondor keeps the last character.
      text = text.substring(text.length() - 1);
    }
    isContinued = text.endsWith("\\");
    continued.append(text, 0, text.length() - (isContinued ? 1 : 0));
    if (!isContinued) {
      endStatement(continued.toString().trim());
      continued.setLength(0);
    }
  }

  private void endStatement(String text) {
    Matcher keyword = KEYWORD.matcher(text);
    Matcher assignment = ASSIGNMENT.matcher(text);
    if (isInMultiLineValue()) {
      if (text.equals(endLine)) {
        assign(openName, String.join("\n", openLines));
        openLines.clear();
        endLine = "";
      } else {
        openLines.add(text);
      }
    } else if (keyword.matches()) {
      statements.add(
          new Statement(keyword.group(1).toLowerCase(Locale.ROOT), keyword.group(2), false));
    } else if (assignment.matches()) {
      String name = name(assignment);
      if (!assignment.group(3).isEmpty()) {
        openName = name;
        endLine = "@" + assignment.group(4);
      } else {
        // "-Name = anything" removes an attribute.
        assign(name, assignment.group(1).equals("-") ? "" : assignment.group(4));
      }
    }
  }

  /** The name in a match of {@link #ASSIGNMENT}. */
  static String name(Matcher assignment) {
    return (assignment.group(1).isEmpty() ? "" : "+") + assignment.group(2);
  }

  private void assign(String name, String value) {
    String key = CommandTable.key(name);
    String ownMacro = "$(" + name.replace("+", "MY.") + ")";
    boolean readsItself =
        value.toLowerCase(Locale.ROOT).contains(ownMacro.toLowerCase(Locale.ROOT));
    // "queue = 1" sets a macro, and is no queue statement.
    statements.add(new Statement(key.equals("queue") ? "$(queue)" : key, value, !readsItself));
  }
}
