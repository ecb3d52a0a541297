package dev.jobwright.condor.internal.syntax;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The grammar of ClassAd expressions as submit files have it: a backslash in a string is an
 * ordinary character, except before a quote.
 */
public final class ClassAdSyntax {
  /** An expression on one line, and how tightly its outermost operator binds. */
  public record Parsed(String text, int precedence) {}

  /** The binary operators, loosest first. The conditional, at 0, is looser still. */
  private static final List<List<String>> OPERATORS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!=", "=?=", "=!=", "is", "isnt"),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>", ">>>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  public static final int UNARY = OPERATORS.size() + 1;
  public static final int ATOM = UNARY + 1;

  private static final int DEEPEST = 100;
  private static final Set<String> RESERVED =
      Set.of("true", "false", "undefined", "error", "is", "isnt");
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?+|[A-Za-z_]\\w*+"
              + "|=[?!]=|>>>|\\|\\||&&|[=!<>]=|<<|>>|[-+*/%<>!~&|^?:.,;=()\\[\\]{}]");

  private final String source;
  private final Matcher matcher;
  private final StringBuilder line = new StringBuilder();
  private int position;
  private int depth;

  /** The token ahead; empty at the end. */
  private String token = "";

  private ClassAdSyntax(String source) {
    this.source = source;
    this.matcher = TOKEN.matcher(source);
  }

  public static Parsed parse(String expression) {
    ClassAdSyntax parser = new ClassAdSyntax(expression.strip());
    parser.advance();
    int precedence = parser.expression();
    parser.expect("");
    return new Parsed(parser.line.toString(), precedence);
  }

  /** How tightly a binary operator binds; 0 for any other token. */
  public static int precedence(String operator) {
    for (int i = 0; i < OPERATORS.size(); i++) {
      if (OPERATORS.get(i).contains(operator.toLowerCase(Locale.ROOT))) {
        return i + 1;
      }
    }
    return 0;
  }

  public static String name(String field, String name) {
    if (!Require.isVariableName(name) || RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
      throw Require.invalid(
          field,
          Report.quote(name) + " is not a name in a ClassAd",
          "use letters, digits and _, without + or MY. in front");
    }
    return name;
  }

  public static String quote(String text) {
    if (text.endsWith("\\") || SubmitText.hasLineBreak(text)) {
      throw Require.refusal(
          CoreCode.CANNOT_ENCODE,
          "",
          Report.quote(text)
              + " has a line break or a last backslash, which a ClassAd string cannot",
          "remove that character");
    }
    return '"' + text.replace("\"", "\\\"") + '"';
  }

  public static Optional<String> unquote(String expression) {
    return expression.startsWith("\"") && endOfQuoted(expression, 0) == expression.length()
        ? Optional.of(expression.substring(1, expression.length() - 1).replace("\\\"", "\""))
        : Optional.empty();
  }

  /** A regular expression that matches exactly this text, and that any ClassAd string can hold. */
  public static String patternFor(String text) {
    StringBuilder pattern = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || "\\\"$".indexOf(c) >= 0) {
        pattern.append(String.format(Locale.ROOT, "\\x%02x", (int) c));
      } else {
        pattern.append(".^|?*+()[]{}".indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return pattern.toString();
  }

  private int expression() {
    if (++depth > DEEPEST) {
      throw refusal("it is nested more than " + DEEPEST + " deep", "simplify it");
    }
    int loosest = operand();
    while (precedence(token) > 0) {
      loosest = Math.min(loosest, precedence(token));
      advance();
      operand();
    }
    if (take("?")) {
      if (!take(":")) {
        expression();
        expect(":");
      }
      expression();
      loosest = 0;
    }
    depth--;
    return loosest;
  }

  private int operand() {
    int precedence = ATOM;
    while (take("!") || take("-") || take("+") || take("~")) {
      precedence = UNARY;
    }
    primary();
    while (true) {
      if (take(".")) {
        identifier();
      } else if (take("[")) {
        expression();
        expect("]");
      } else {
        return precedence;
      }
    }
  }

  private void primary() {
    if (take("(")) {
      expression();
      expect(")");
    } else if (take("{")) {
      items("}");
    } else if (take("[")) {
      nestedAd();
    } else if (token.matches("(?s)(\"|\\.?\\d).*")) {
      advance();
    } else {
      take(".");
      identifier();
      if (take("(")) {
        items(")");
      }
    }
  }

  private void items(String closing) {
    if (!take(closing)) {
      do {
        expression();
      } while (take(",") || take(";"));
      expect(closing);
    }
  }

  private void nestedAd() {
    while (!take("]")) {
      identifier();
      expect("=");
      expression();
      if (!token.equals("]")) {
        expect(";");
      }
    }
  }

  private void identifier() {
    if (!token.startsWith("'") && (!Require.isVariableName(token) || precedence(token) > 0)) {
      throw unexpected("a value");
    }
    advance();
  }

  private boolean take(String wanted) {
    boolean found = token.equals(wanted);
    if (found) {
      advance();
    }
    return found;
  }

  private void expect(String wanted) {
    if (!take(wanted)) {
      throw unexpected(wanted.isEmpty() ? "an operator" : wanted);
    }
  }

  /** Reads the next token. Blanks and line breaks before it become one blank. */
  private void advance() {
    int end = position;
    while (position < source.length() && " \t\r\n".indexOf(source.charAt(position)) >= 0) {
      position++;
    }
    line.append(position > end ? " " : "");
    if (position == source.length()) {
      end = position;
    } else if ("\"'".indexOf(source.charAt(position)) >= 0) {
      end = endOfQuoted(source, position);
      if (end < 0 || SubmitText.hasLineBreak(source.substring(position, end))) {
        throw refusal("a string is not closed on its line", "close it; \\\" is a quote inside it");
      }
    } else if (matcher.region(position, source.length()).lookingAt()) {
      end = matcher.end();
    } else {
      throw refusal(
          "it has " + Report.quote(Character.toString(source.codePointAt(position))),
          source.charAt(position) == '$'
              ? "write an expression with macros as a native command"
              : "put text in double quotes");
    }
    token = source.substring(position, end);
    line.append(token);
    position = end;
  }

  /** The quote that is still open at the end of part of an expression, or 0. */
  static char openQuote(String text) {
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      at = c == '"' || c == '\'' ? endOfQuoted(text, at) : at + 1;
      if (at < 0) {
        return c;
      }
    }
    return 0;
  }

  /** The position after the closing quote, or -1. */
  private static int endOfQuoted(String text, int opening) {
    int closing = opening;
    do {
      closing = text.indexOf(text.charAt(opening), closing + 1);
    } while (closing > 0 && text.charAt(closing - 1) == '\\');
    return closing < 0 ? -1 : closing + 1;
  }

  private RefusedException unexpected(String wanted) {
    return refusal(
        token.isEmpty()
            ? "it ends where " + wanted + " should follow"
            : "it has " + Report.quote(token) + " where " + wanted + " should stand",
        "compare with ==, join with && or ||, and put text in double quotes");
  }

  private RefusedException refusal(String cause, String remedy) {
    return Require.invalid(
        "", Report.quote(source) + " is not a ClassAd expression: " + cause, remedy);
  }

  /** Whether the string matches a regular expression, in any letter case. */
  public static ClassAdExpr matches(ClassAdExpr string, String pattern) {
    return ClassAdExpr.call("regexp", ClassAdExpr.text(pattern), string, ClassAdExpr.text("i"));
  }
}
