package dev.jobwright.core.internal.script;

import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Fields;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.Printed;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ScriptCheck;
import dev.jobwright.core.internal.output.TemplateCheck;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Fills the template of a whole script. The values that it gives are API: see docs/templates.md.
 *
 * @param target what the user's blocks are told
 * @param directivePrefix what begins a line that the scheduler reads above the first command
 */
public record ScriptLayout(
    OutputTemplate template, String target, Optional<String> directivePrefix) {
  /** Steps that set variables in subshells do so on purpose. */
  private static final String SUBSHELL_VARIABLES = "# shellcheck disable=SC2030,SC2031";

  /** The pieces of a body, as the values that the template gets. */
  private record Code(Encoded prologue, Encoded setup, List<Encoded> steps, Encoded epilogue) {}

  public ScriptLayout(OutputTemplate template, String target) {
    this(template, target, Optional.empty());
  }

  /** The body for this template. */
  public ShellBody body(RenderContext context) {
    return SecretLines.before(
        ShellBody.of(context, template.isReplacedIn(context.templates())), context);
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
      subshellVariables |= !step.env().isEmpty() || step.threads().isPresent();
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
    Map<String, Object> values = new HashMap<>();
    values.putAll(more);
    values.put("interpreter", new Encoded(interpreter));
    List<Encoded> stepCode = new ArrayList<>(body.steps().size());
    body.steps().forEach(step -> stepCode.add(new Encoded(step.code())));
    Code code =
        new Code(
            Encoded.lines(body.prologue()),
            new Encoded(body.setup()),
            stepCode,
            Encoded.lines(body.epilogue()));
    values.put("prologue", code.prologue());
    values.put("setup", code.setup());
    values.put("steps", steps(body, code));
    values.put("epilogue", code.epilogue());
    script.ifPresent(text -> values.put("script", new Encoded(text)));
    Printed printed =
        template.print(
            context.templates(), context.job(), target, values, quoting, context.report());
    if (template.isReplacedIn(context.templates())) {
      checkFirstLine(printed.text(), context);
      ScriptCheck check = new ScriptCheck(template, printed, context.report());
      directivePrefix.ifPresent(check::checkDirectives);
      if (script.isPresent()) {
        // It may be in any language, so the lines around it are not read as shell.
        new TemplateCheck(template, printed.text(), context.report())
            .requireLines("${script}", script.get());
      } else {
        checkBody(check, body, code, context);
      }
    }
    return printed.text();
  }

  private static List<Fields> steps(ShellBody body, Code code) {
    List<Fields> steps = new ArrayList<>(body.steps().size());
    for (StepCode step : body.steps()) {
      Map<String, Object> fields =
          Map.of(
              "number",
              steps.size() + 1,
              "program",
              step.program(),
              "parallel",
              step.parallel(),
              "code",
              code.steps().get(steps.size()));
      steps.add(new Fields(fields, Set.of()));
    }
    return steps;
  }

  private void checkFirstLine(String text, RenderContext context) {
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
  }

  /** What a user's block does with its content is not checked, so neither is that content. */
  private void checkBody(ScriptCheck check, ShellBody body, Code code, RenderContext context) {
    check.require("${prologue}", code.prologue(), false);
    if (!template.passesToBlock(Templates.Block.SETUP, context.templates())) {
      check.require("${setup}", code.setup(), false);
    }
    if (!template.passesToBlock(Templates.Block.STEPS, context.templates())) {
      // Only bash has pipefail, and only the script's own shell gets the warning signal.
      boolean mayPipe =
          context.shell() == Shell.BASH && context.platform().forwardedSignal().isEmpty();
      for (int i = 0; i < body.steps().size(); i++) {
        StepCode step = body.steps().get(i);
        check.require(
            "step " + (i + 1) + " (" + Report.quote(step.program()) + ")",
            code.steps().get(i),
            mayPipe && !step.parallel());
      }
    }
    check.require("${epilogue}", code.epilogue(), false);
    check.checkFrame(code.prologue(), code.epilogue());
  }
}
