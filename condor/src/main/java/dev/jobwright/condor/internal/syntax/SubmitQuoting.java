package dev.jobwright.condor.internal.syntax;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.output.Quoting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Quotes a value for the place in a submit file where a template prints it. An instance serves one
 * rendering.
 */
public final class SubmitQuoting implements Quoting {
  private static final String DOLLAR = "$(DOLLAR)";

  /** What is safe anywhere. Blanks may follow, so that a name can be padded. */
  private static final Pattern PLAIN_WORD = Pattern.compile("(?:[\\w.+/-]++ *+)?");

  private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?");

  /** A dollar sign that begins a macro, or would if a parenthesis were printed next. */
  private static final Pattern MAY_START_MACRO = Pattern.compile("\\$(?=\\w*+(?:\\(|\\z))");

  /** If a parenthesis were printed next, this would begin a macro that has no escape. */
  private static final Pattern OPEN_MATCH_MACRO = Pattern.compile("\\$\\$\\w*+\\z");

  private final SubmitScanner scanner = new SubmitScanner();

  /** How much of the template's text the scanner has read. */
  private int position;

  @Override
  public String quote(String value, CharSequence before) {
    if (before.length() == 0) {
      return plainWord(value, "where its place in the file is not known", "print it directly");
    }
    scanner.read(before.subSequence(position, before.length()));
    String quoted = quoteHere(value);
    // The scanner reads the value itself, and not the letter that will stand for it in the text.
    scanner.read(quoted);
    position = before.length() + 1;
    return quoted;
  }

  private String quoteHere(String value) {
    String line = scanner.line().stripLeading();
    if (scanner.isInMultiLineValue()) {
      return plainWord(value, "in a value of several lines", "write the value on one line");
    }
    if (line.startsWith("#")) {
      return scanner.isContinued()
          ? plainWord(value, "in a comment within a continued line", "move the comment")
          : escapeDollars(value).replace("\n", "\\n").replace("\r", "\\r");
    }
    Matcher assignment = SubmitScanner.ASSIGNMENT.matcher(scanner.statement());
    if (!assignment.matches() || !assignment.group(3).isEmpty()) {
      return plainWord(
          value, "outside a comment or a command's value", "print it after \"name =\"");
    }
    String written = assignment.group(4);
    if (SubmitText.OPEN_END.matcher(written).find()) {
      return plainWord(value, "in a macro or directly after $", "write a dollar sign as " + DOLLAR);
    }
    String text = inSyntaxOf(SubmitScanner.name(assignment), written, value);
    boolean losesStart =
        text.startsWith("#")
            ? line.isEmpty()
            : startsBlank(text) && (line.isEmpty() || written.isEmpty());
    if (losesStart || SubmitText.hasLineBreak(text) || makesMacro(written, text)) {
      throw noForm(value);
    }
    return escapeDollars(text);
  }

  /** The value in the grammar of the command, of whose value the first part has been written. */
  private static String inSyntaxOf(String name, String written, String value) {
    String key = CommandTable.key(name);
    boolean isAttribute = key.startsWith("+");
    if (isAttribute
        || CommandTable.find(name).filter(CommandTable.Entry::isExpression).isPresent()) {
      return inExpression(written, value, isAttribute);
    }
    if (key.matches("(arguments|environment)2?")) {
      return inList(written, value);
    }
    // The line may end here, and then its blanks are dropped and a backslash continues it.
    if (value.endsWith("\\") || (!value.isEmpty() && value.charAt(value.length() - 1) <= ' ')) {
      throw noForm(value);
    }
    return value;
  }

  /** A ClassAd string. In a command such as {@code request_cpus}, a number stays a number. */
  private static String inExpression(String written, String value, boolean isAttribute) {
    char open = ClassAdSyntax.openQuote(written);
    if (open == '\'') {
      return plainWord(value, "in the name of an attribute", "use double quotes for a string");
    }
    if (open == 0 && !isAttribute && NUMBER.matcher(value).matches()) {
      return value;
    }
    String string = ClassAdSyntax.quote(value);
    return open == 0 ? string : string.substring(1, string.length() - 1);
  }

  /** Part of one item of {@code arguments} or {@code environment}. */
  private static String inList(String written, String value) {
    if (!written.startsWith("\"")) {
      if (value.endsWith(" ") || !PLAIN_WORD.matcher(value).matches()) {
        throw Quoting.refusal(
            value, "in a list without quotes", "put double quotes around the whole list");
      }
      return value;
    }
    String doubled = value.replace("\"", "\"\"").replace("'", "''");
    boolean inSingleQuotes = written.chars().filter(c -> c == '\'').count() % 2 == 1;
    if (inSingleQuotes
        || (!value.isEmpty() && value.chars().noneMatch(c -> c <= ' ' || c == '\''))) {
      return doubled;
    }
    if (written.endsWith("'")) {
      throw Quoting.refusal(
          value,
          "directly after a closing single quote",
          "put single quotes around the whole item");
    }
    return "'" + doubled + "'";
  }

  /** Whether the text holds a macro that has no escape, or completes one that a value began. */
  private static boolean makesMacro(String written, String text) {
    String start = written.replace(DOLLAR, "$");
    return OPEN_MATCH_MACRO.matcher(text).find()
        || SubmitText.NO_ESCAPE
            .matcher(start + text)
            .results()
            .anyMatch(macro -> macro.end() > start.length());
  }

  private static boolean startsBlank(String text) {
    return !text.isEmpty() && text.charAt(0) <= ' ';
  }

  private static String escapeDollars(String text) {
    return MAY_START_MACRO.matcher(text).replaceAll(Matcher.quoteReplacement(DOLLAR));
  }

  private static String plainWord(String value, String place, String remedy) {
    if (!PLAIN_WORD.matcher(value).matches() || value.strip().equalsIgnoreCase("queue")) {
      throw Quoting.refusal(value, place, remedy);
    }
    return value;
  }

  private static RefusedException noForm(String value) {
    return Quoting.refusal(
        value,
        "in a command's value, which has no form for a line break, $$(, $(DOLLAR), a blank at"
            + " either end, or a backslash or $$ at the end",
        "do without those characters here");
  }
}
