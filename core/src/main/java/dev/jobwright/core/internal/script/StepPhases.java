package dev.jobwright.core.internal.script;

import dev.jobwright.core.Step;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The steps of a job that has work left after a failure or a cancel. They run in phases, each a
 * subshell that ends at its first failure. A step that always runs is a phase of its own.
 */
final class StepPhases {
  /** The variable that holds the status of the first failure so far. */
  static final String STATUS = "job_status";

  /** The variable in which a job's container gets the status of the steps before it. */
  static final String EARLIER_STATUS = "jobwright_earlier_status";

  private static final class Fixed {
    static final Layout PHASES = Layout.load(ScriptTemplates.FILES, "phases.ftl");
    static final ShellFunction BEGIN = ShellFunction.load(ScriptTemplates.FILES, "begin_steps");
  }

  private StepPhases() {}

  /** Whether anything has to run after a failure. */
  static boolean areNeeded(RenderContext context) {
    for (Step step : context.job().steps()) {
      if (step.always()) {
        return true;
      }
    }
    return ScratchLines.of(context).isPresent();
  }

  /** Warns of a step that always runs, but that a scheduler would not start in an ending job. */
  static void check(StepContext step, Launch launch) {
    if (step.step().always() && launch.usesScheduler()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("always"),
              "after a cancel or the time limit the scheduler starts no more tasks, so this step"
                  + " then fails",
              "if it must follow those too, run it once, with no launcher");
    }
  }

  /**
   * All the steps as one.
   *
   * @param helpers gains the functions that the code calls
   */
  static StepCode of(RenderContext context, List<StepCode> steps, Set<ShellFunction> helpers) {
    helpers.add(Fixed.BEGIN);
    Optional<ScratchLines> scratch = ScratchLines.of(context);
    Map<String, Object> values = new HashMap<>();
    context.platform().forwardedSignal().ifPresent(name -> values.put("signal", name));
    if (context.job().steps().size() > steps.size()
        && context.platform() instanceof InsideContainer) {
      // Steps before these have run on the host.
      values.put("earlierStatus", EARLIER_STATUS);
    }
    values.put("interactive", context.platform().isInteractive());
    values.put("phases", phases(steps));
    values.put("before", Encoded.each(scratch.map(ScratchLines::entering).orElse(List.of())));
    values.put("after", Encoded.each(scratch.map(ScratchLines::leaving).orElse(List.of())));
    List<String> lines = new ArrayList<>();
    scratch.ifPresent(
        folder -> {
          lines.addAll(folder.plan());
          helpers.addAll(folder.helpers());
        });
    lines.addAll(Fixed.PHASES.lines(values, context.shell()));
    return new StepCode(steps.get(0).program(), false, lines);
  }

  private static List<Map<String, Object>> phases(List<StepCode> steps) {
    List<Map<String, Object>> phases = new ArrayList<>();
    List<Encoded> lines = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      StepCode step = steps.get(i);
      if (i == 0 || !sharePhase(steps.get(i - 1), step)) {
        lines = new ArrayList<>();
        phases.add(Map.of("always", step.always(), "lines", lines));
      }
      lines.addAll(Encoded.each(step.lines()));
    }
    return phases;
  }

  private static boolean sharePhase(StepCode first, StepCode next) {
    return (first.parallel() && next.parallel()) || (!first.always() && !next.always());
  }
}
