package dev.jobwright.core.internal.script;

import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.TemplateCheck;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Fills the template of a whole script. The values that it gives are API: see docs/templates.md.
 *
 * @param target what the user's blocks are told
 */
public record ScriptLayout(OutputTemplate template, String target) {
  /** Steps that set variables in subshells do so on purpose. */
  private static final String SUBSHELL_VARIABLES = "# shellcheck disable=SC2030,SC2031";

  /** The body for this template. */
  public ShellBody body(RenderContext context) {
    return ShellBody.of(context, template.isReplacedIn(context.templates()));
  }

  /**
   * A script that runs this body.
   *
   * @param more further values for the template, such as directives
   */
  public String render(
      RenderContext context, ShellBody given, Map<String, ?> more, Quoting quoting) {
    boolean subshellVariables = false;
    for (Step step : context.job().steps()) {
      subshellVariables |= !step.env().isEmpty();
    }
    ShellBody body =
        subshellVariables ? given.between(List.of(SUBSHELL_VARIABLES), List.of()) : given;
    String interpreter = context.shell() == Shell.BASH ? "/bin/bash" : "/bin/sh";
    return render(context, interpreter, body, Optional.empty(), more, quoting);
  }

  /** A script whose interpreter and text are the job's own. */
  public String render(RenderContext context, Script script, Map<String, ?> more, Quoting quoting) {
    return render(
        context, script.interpreter(), ShellBody.EMPTY, Optional.of(script.body()), more, quoting);
  }

  private String render(
      RenderContext context,
      String interpreter,
      ShellBody body,
      Optional<String> script,
      Map<String, ?> more,
      Quoting quoting) {
    Map<String, Object> values = new HashMap<>(more);
    values.put("interpreter", new Encoded(interpreter));
    values.put("prologue", Encoded.lines(body.prologue()));
    values.put("setup", new Encoded(body.setup()));
    values.put("steps", steps(body));
    values.put("epilogue", Encoded.lines(body.epilogue()));
    script.ifPresent(text -> values.put("script", new Encoded(text)));
    String text =
        template.render(
            context.templates(), context.job(), target, values, quoting, context.report());
    if (template.isReplacedIn(context.templates())) {
      check(text, body, script, context);
    }
    return text;
  }

  private static List<Map<String, Object>> steps(ShellBody body) {
    List<Map<String, Object>> steps = new ArrayList<>(body.steps().size());
    for (StepCode step : body.steps()) {
      steps.add(
          Map.of(
              "number",
              steps.size() + 1,
              "program",
              step.program(),
              "parallel",
              step.parallel(),
              "code",
              new Encoded(step.code())));
    }
    return steps;
  }

  /** What a user's block does with its content is not checked, so neither is that content. */
  private void check(String text, ShellBody body, Optional<String> script, RenderContext context) {
    if (!text.startsWith("#!")) {
      context
          .report()
          .warning(
              CoreCode.TEMPLATE,
              template.field(),
              "the script's first line does not begin with #!, so it cannot be submitted or"
                  + " started",
              "begin the template with #!${interpreter}");
    }
    TemplateCheck check = new TemplateCheck(template, text, context.report());
    script.ifPresent(code -> check.requireLines("${script}", code));
    check.requireLines("${prologue}", String.join("\n", body.prologue()));
    if (!template.passesToBlock(Templates.Block.SETUP, context.templates())) {
      check.requireLines("${setup}", body.setup());
    }
    if (!template.passesToBlock(Templates.Block.STEPS, context.templates())) {
      for (int i = 0; i < body.steps().size(); i++) {
        StepCode step = body.steps().get(i);
        check.requireLines(
            "step " + (i + 1) + " (" + Report.quote(step.program()) + ")", step.code());
      }
    }
    check.requireLines("${epilogue}", String.join("\n", body.epilogue()));
  }
}
