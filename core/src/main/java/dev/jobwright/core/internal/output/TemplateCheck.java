package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.function.IntPredicate;

/** Looks for the code that a user's template must not leave out, in the order that it must have. */
public final class TemplateCheck {
  private final OutputTemplate template;
  private final String text;
  private final Report report;
  private int position;

  /** Checks the text that the template gave. */
  public TemplateCheck(OutputTemplate template, String text, Report report) {
    this.template = template;
    this.text = text;
    this.report = report;
  }

  /**
   * Reports an error unless the code comes next, on lines of its own. Other text on its first or
   * last line could disable or change it.
   *
   * @param what its name in a message
   */
  public void requireLines(String what, String code) {
    require(what, code, at -> true);
  }

  /** The same for a shell command, which must also be sure to run, in the text's own shell. */
  public void requireCommand(String what, String code) {
    ShellOutline outline = new ShellOutline(text);
    require(
        what,
        code,
        at -> outline.at(at).filter(found -> found.isSure() && !found.isInSubshell()).isPresent());
  }

  private void require(String what, String code, IntPredicate runs) {
    if (code.isEmpty()) {
      return;
    }
    for (int at = text.indexOf(code, position); at >= 0; at = text.indexOf(code, at + 1)) {
      int end = at + code.length();
      boolean endsLine = code.endsWith("\n") || end == text.length() || text.charAt(end) == '\n';
      if (endsLine
          && text.substring(text.lastIndexOf('\n', at - 1) + 1, at).isBlank()
          && runs.test(at)) {
        position = end;
        return;
      }
    }
    report.error(
        CoreCode.TEMPLATE,
        template.field(),
        "the template "
            + (text.contains(code) ? "misplaces " : "leaves out ")
            + what
            + ", so the job would not run as written",
        "print it on a line of its own, in the order of the standard template");
  }
}
