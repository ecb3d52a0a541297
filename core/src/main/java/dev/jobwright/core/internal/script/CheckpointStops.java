package dev.jobwright.core.internal.script;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.Optional;

/** Ends an attempt's steps once the checkpoint's signal has come, since their work is half done. */
final class CheckpointStops {
  /** The status of such an end, if the job names none. */
  private static final int USUAL_STATUS = 85;

  private CheckpointStops() {}

  /** The line before a step, or before the first of a parallel group. */
  static List<String> before(StepContext place) {
    return checkpoint(place).map(CheckpointStops::stop).orElse(List.of());
  }

  /**
   * Without {@code continueOn}, even the last step's success does not mean that it has finished.
   */
  static List<String> after(StepContext place) {
    List<Step> steps = place.job().steps();
    boolean isLast = steps.stream().skip(place.index() + 1L).allMatch(Step::always);
    return checkpoint(place)
        .filter(checkpoint -> isLast && checkpoint.continueOn().isEmpty())
        .map(CheckpointStops::stop)
        .orElse(List.of());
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
