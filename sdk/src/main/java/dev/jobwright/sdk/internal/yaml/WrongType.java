package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.check.Lookalike;
import dev.jobwright.core.internal.report.Require;

/** The error for a node of the wrong kind, such as text where a list belongs. */
public final class WrongType {
  private WrongType() {}

  public static RefusedException of(Node node, String expected, String remedy) {
    return Require.refusal(
        FileCode.WRONG_TYPE,
        "",
        "expected " + expected + ", found " + node.description(),
        remedyFor(node, remedy));
  }

  /**
   * Points out a character that only looks like a colon or dash, and so turns a mapping or list
   * into text. If there is none, returns the other remedy.
   */
  public static String remedyFor(Node misplaced, String otherwise) {
    String text = "";
    if (misplaced instanceof Node.Table table) {
      text = String.join(" ", table.entries().keySet());
    } else if (misplaced instanceof Node.Scalar scalar && scalar.plain()) {
      text = scalar.text();
    }
    return Lookalike.anywhereIn(text).map(found -> found.remedy(found.name())).orElse(otherwise);
  }
}
