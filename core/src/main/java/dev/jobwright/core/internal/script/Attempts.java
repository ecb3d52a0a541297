package dev.jobwright.core.internal.script;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The outermost frame of a body: it numbers the attempts, and continues after a checkpoint. */
final class Attempts {
  private static final String FIRST = "export JOBWRIGHT_ATTEMPT=1";

  private static final class Fixed {
    static final Layout FRAME = Layout.load(ScriptTemplates.FILES, "checkpoint.ftl");
    static final String FUNCTIONS = ScriptTemplates.FILES.shell("checkpoint.sh");
    static final String TIMER = ScriptTemplates.FILES.shell("attempt-timer.sh");
  }

  private Attempts() {}

  /** Call it after the body is written, which decides whether the attempt's number is read. */
  static ShellBody around(ShellBody body, RenderContext context) {
    Optional<Checkpoint> checkpoint = context.job().checkpoint();
    if (checkpoint.isPresent()) {
      Optional<Restarts> restarts = context.platform().restarts();
      if (restarts.isPresent()) {
        return continued(body, checkpoint.get(), restarts.get(), context);
      }
      reportNoRestarts(context);
    }
    if (!areCounted(context)) {
      return body;
    }
    String counting = context.platform().restarts().map(Restarts::counting).orElse(FIRST);
    return body.between(List.of(counting), List.of());
  }

  /** The values of retries.ftl. */
  static Map<String, Object> retryValues(RenderContext context) {
    boolean counts = areCounted(context);
    return Map.of(
        "retries",
        context.job().retries(),
        "counts",
        counts,
        "keepsRecord",
        counts && context.platform().restarts().filter(Restarts::keepsRecord).isPresent());
  }

  private static boolean areCounted(RenderContext context) {
    return context.words().hasRead(WordPart.Kind.JOB_ATTEMPT);
  }

  private static ShellBody continued(
      ShellBody body, Checkpoint checkpoint, Restarts restarts, RenderContext context) {
    Map<String, Object> values = new HashMap<>();
    values.put("signal", checkpoint.signal().name());
    checkpoint.continueOn().ifPresent(status -> values.put("continueOn", status));
    context.job().scratch().ifPresent(any -> values.put("unsaved", ScratchLines.COPY_FAILED));
    values.put("maxRestarts", checkpoint.maxRestarts());
    values.put("retries", context.job().retries());
    List<String> functions = new ArrayList<>(List.of(Fixed.FUNCTIONS, restarts.functions()));
    if (restarts.kind() != Restarts.Kind.WARNS_AND_RESTARTS) {
      functions.add(Fixed.TIMER);
      values.put("before", checkpoint.before().toSeconds());
      secondsToSignal(checkpoint, context).ifPresent(seconds -> values.put("after", seconds));
    }
    values.put("functions", Encoded.each(functions));
    values.put("counting", new Encoded(restarts.counting()));
    values.put("loops", restarts.kind() == Restarts.Kind.NONE);
    values.put("bash", context.shell() == Shell.BASH);
    return body.within(Fixed.FRAME, values, context.shell());
  }

  private static Optional<Long> secondsToSignal(Checkpoint checkpoint, RenderContext context) {
    Optional<Duration> limit = context.job().resources().timeLimit().flatMap(TimeLimit::duration);
    if (limit.isEmpty()) {
      context
          .report()
          .note(
              CoreCode.NOT_ENFORCED,
              "checkpoint.before",
              "the job has no time limit, so no signal comes before one",
              "set resources.time, if the job is to save its state at intervals");
    }
    return limit.map(time -> time.minus(checkpoint.before()).toSeconds());
  }

  private static void reportNoRestarts(RenderContext context) {
    context
        .report()
        .warning(
            CoreCode.IGNORED,
            "checkpoint",
            context.platform().isInteractive()
                ? "an interactive job gets no signal, and is not queued again"
                : "this target sends no signal, and does not queue the job again",
            "submit it as a batch job, or remove the checkpoint");
  }
}
