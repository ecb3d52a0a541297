package dev.jobwright.condor;

import com.google.auto.value.AutoValue;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Require;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A ClassAd value or expression: a requirement, a rank, a policy or a custom attribute.
 *
 * <pre>{@code
 * ClassAdExpr.target("OpSysAndVer").isEqualTo(ClassAdExpr.text(system))   // system stays text
 *     .and(ClassAdExpr.parse("Mips > 1000 || HasAvx2"))                 // gets parentheses
 * }</pre>
 *
 * {@code toString()} gives the form that submit files use and {@link #parse} reads. Macros are not
 * expanded in it; a {@link NativeCommand} can hold those.
 */
@AutoValue
public abstract class ClassAdExpr {
  ClassAdExpr() {}

  abstract String source();

  /** How tightly the outermost operator binds. */
  abstract int precedence();

  /**
   * Reads an expression.
   *
   * @throws RefusedException if it is not one whole expression
   */
  public static ClassAdExpr parse(String expression) {
    ClassAdSyntax.Parsed parsed = ClassAdSyntax.parse(expression);
    return new AutoValue_ClassAdExpr(parsed.text(), parsed.precedence());
  }

  /**
   * A string with exactly this text.
   *
   * @throws RefusedException if it holds a line break or ends in a backslash, which have no form
   */
  public static ClassAdExpr text(String text) {
    return atom(ClassAdSyntax.quote(text));
  }

  /** A whole number. */
  public static ClassAdExpr of(long number) {
    return parse(Long.toString(number));
  }

  /** A real number. */
  public static ClassAdExpr of(double number) {
    return Double.isFinite(number)
        ? parse(Double.toString(number))
        : call("real", text(Double.isNaN(number) ? "NaN" : number > 0 ? "INF" : "-INF"));
  }

  /** True or false. */
  public static ClassAdExpr of(boolean flag) {
    return atom(Boolean.toString(flag));
  }

  /** An attribute of the job or, if the job has none of that name, of the machine. */
  public static ClassAdExpr attribute(String name) {
    return atom(ClassAdSyntax.name("", name));
  }

  /** An attribute of the job. */
  public static ClassAdExpr my(String name) {
    return atom("MY." + attribute(name));
  }

  /** An attribute of the machine. */
  public static ClassAdExpr target(String name) {
    return atom("TARGET." + attribute(name));
  }

  /** A call of a function, such as {@code stringListMember}. */
  public static ClassAdExpr call(String function, ClassAdExpr... arguments) {
    return atom(
        Arrays.stream(arguments)
            .map(ClassAdExpr::source)
            .collect(Collectors.joining(", ", attribute(function) + "(", ")")));
  }

  /** Both hold. */
  public final ClassAdExpr and(ClassAdExpr other) {
    return binary("&&", other);
  }

  /** Either holds. */
  public final ClassAdExpr or(ClassAdExpr other) {
    return binary("||", other);
  }

  /** This does not hold. */
  public final ClassAdExpr negate() {
    return new AutoValue_ClassAdExpr("!" + bound(ClassAdSyntax.UNARY), ClassAdSyntax.UNARY);
  }

  /** {@code ==}: strings compare in any letter case, and an undefined side makes it undefined. */
  public final ClassAdExpr isEqualTo(ClassAdExpr other) {
    return binary("==", other);
  }

  /** {@code =?=}: of the same type and letter case, and never undefined. */
  public final ClassAdExpr isIdenticalTo(ClassAdExpr other) {
    return binary("=?=", other);
  }

  /** {@code >=}. */
  public final ClassAdExpr isAtLeast(ClassAdExpr other) {
    return binary(">=", other);
  }

  /** {@code <=}. */
  public final ClassAdExpr isAtMost(ClassAdExpr other) {
    return binary("<=", other);
  }

  /** This string contains the text, in any letter case. The text is not a pattern. */
  public final ClassAdExpr containsText(String text) {
    return ClassAdSyntax.matches(this, ClassAdSyntax.patternFor(text));
  }

  /** The text, if this is a string and nothing else. */
  public final Optional<String> asText() {
    return ClassAdSyntax.unquote(source());
  }

  @Override
  public final String toString() {
    return source();
  }

  /** HTCondor takes a string where it expects a condition, and never finds it true. */
  final ClassAdExpr asCondition(String field) {
    if (asText().isPresent()) {
      throw Require.invalid(
          field,
          this + " is a string, which is neither true nor a number",
          "give an expression, without quotes around it");
    }
    return this;
  }

  /** The text, in parentheses if it binds less tightly than this. */
  final String bound(int least) {
    return precedence() < least ? "(" + source() + ")" : source();
  }

  private ClassAdExpr binary(String operator, ClassAdExpr right) {
    int level = ClassAdSyntax.precedence(operator);
    boolean associative = operator.equals("&&") || operator.equals("||");
    return new AutoValue_ClassAdExpr(
        bound(level) + " " + operator + " " + right.bound(associative ? level : level + 1), level);
  }

  private static ClassAdExpr atom(String text) {
    return new AutoValue_ClassAdExpr(text, ClassAdSyntax.ATOM);
  }
}
