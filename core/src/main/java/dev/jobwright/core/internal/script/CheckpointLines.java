package dev.jobwright.core.internal.script;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.StepLogs;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The lines that a checkpoint adds around a step. After its signal, the work is half done. */
final class CheckpointLines {
  /** The status of such an end, if the job names none. */
  private static final int USUAL_STATUS = 85;

  private CheckpointLines() {}

  /** The line before a step, or before the first of a parallel group. */
  static List<String> before(StepContext place) {
    return checkpoint(place).map(CheckpointLines::stop).orElse(List.of());
  }

  /**
   * Without {@code continueOn}, even the last step's success does not mean that it has finished.
   */
  static List<String> after(StepContext place) {
    List<Step> steps = place.job().steps();
    boolean isLast = steps.stream().skip(place.index() + 1L).allMatch(Step::always);
    return checkpoint(place)
        .filter(checkpoint -> isLast && checkpoint.continueOn().isEmpty())
        .map(CheckpointLines::stop)
        .orElse(List.of());
  }

  /** Where later attempts append to a step's logs, the first has to empty them. */
  static List<String> emptyingLogs(StepContext place, RenderContext context) {
    Step step = place.step();
    if (!StepLogs.areContinued(place.job(), step)) {
      return List.of();
    }
    String field = place.field("stdout");
    return Stream.concat(step.stdout().stream(), step.stderr().stream())
        .distinct()
        .filter(log -> !Ranks.areIn(log, step))
        .map(
            log ->
                "[ %s != 1 ] || : >%s"
                    .formatted(context.quote(field, Word.jobAttempt()), context.quote(field, log)))
        .toList();
  }

  private static Optional<Checkpoint> checkpoint(StepContext place) {
    return place
        .job()
        .checkpoint()
        .filter(any -> !place.step().always() && place.platform().forwardedSignal().isPresent());
  }

  private static List<String> stop(Checkpoint checkpoint) {
    return List.of(
        "[ -z \"${checkpoint_due-}\" ] || exit " + checkpoint.continueOn().orElse(USUAL_STATUS));
  }
}
