package dev.jobwright.core.internal.script;

import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.StepLogs;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.ArrayList;
import java.util.List;

/** The redirections of a step, as far as the job's script makes them. */
final class Redirections {
  private Redirections() {}

  /** Its standard input, output and error, each as shell code. */
  static List<String> of(StepContext place, RenderContext context) {
    Step step = place.step();
    String write = step.append() || StepLogs.areContinued(context.job(), step) ? ">>" : ">";
    List<String> all = new ArrayList<>(0);
    step.stdin().ifPresent(path -> all.add("<" + file(context, place, "stdin", path)));
    // Each task opens a log that is named after its rank.
    step.stdout()
        .filter(path -> !Ranks.areIn(path, step))
        .ifPresent(path -> all.add(write + file(context, place, "stdout", path)));
    if (step.stderr().filter(path -> !Ranks.areIn(path, step)).isPresent()) {
      all.add(
          step.stderr().map(Jobs::plainPath).equals(step.stdout().map(Jobs::plainPath))
              ? "2>&1"
              : "2" + write + file(context, place, "stderr", step.stderr().get()));
    }
    return all;
  }

  private static String file(RenderContext context, StepContext place, String field, Word path) {
    return context.quote(place.field(field), path);
  }
}
