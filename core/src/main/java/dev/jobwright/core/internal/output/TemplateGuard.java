package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses what would let a user's template read the clock or a file. FreeMarker has no setting for
 * that, and its syntax tree is not public. So each suspect is misspelt in turn: if the template
 * then no longer parses, it was FreeMarker's syntax and not the user's text.
 */
final class TemplateGuard {
  private record Rule(Pattern use, String message, String remedy) {}

  private static final List<Rule> RULES =
      List.of(
          new Rule(
              Pattern.compile("\\.\\s*+now\\b"),
              "a template cannot read the clock",
              "have the job call date when it runs"),
          new Rule(
              Pattern.compile("(?:<#(?:include|import)|\\.\\s*+get_?[oO]ptional_?[tT]emplate)\\b"),
              "a template cannot read another file",
              "copy that text into this template"));

  private static final Rule NO_EVALUATION =
      new Rule(
          Pattern.compile("\\?\\s*+(?:eval|interpret)\\b"),
          "a template cannot run text as FreeMarker code",
          "write that code out");

  private TemplateGuard() {}

  /**
   * Throws for the first use of something forbidden.
   *
   * @param mayEvaluate whether {@code ?eval} and {@code ?interpret} are allowed, as in blocks
   */
  static void check(String name, String text, boolean mayEvaluate, Predicate<String> parses) {
    for (Rule rule : mayEvaluate ? RULES : Copies.plus(RULES, NO_EVALUATION)) {
      for (Matcher use = rule.use().matcher(text); use.find(); ) {
        String before = text.substring(0, use.end());
        if (!parses.test(before + "x" + text.substring(use.end()))) {
          throw Require.refusal(
              CoreCode.TEMPLATE,
              name,
              "line " + before.lines().count() + ": " + rule.message(),
              rule.remedy());
        }
      }
    }
  }
}
