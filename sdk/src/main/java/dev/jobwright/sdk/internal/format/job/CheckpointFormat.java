package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.time.Duration;

/** The keys of a job's {@code checkpoint}. */
final class CheckpointFormat {
  static final Codec<Checkpoint> CHECKPOINT =
      Mapping.from(Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofSeconds(1)))
          .required(
              "signal",
              "The signal that tells the steps to save their state, such as USR2.",
              Codecs.signal(Checkpoint.Signal.class),
              Checkpoint::signal,
              (placeholder, signal) -> Checkpoint.of(signal, placeholder.before()))
          .required(
              "before",
              "How long before the time limit it is sent.",
              ResourcesFormat.TIME,
              checkpoint -> TimeLimit.of(checkpoint.before()),
              (checkpoint, time) ->
                  Checkpoint.of(checkpoint.signal(), time.duration().orElse(Duration.ZERO)))
          .count(
              "continueOn",
              "The exit status that means \"saved, not finished\"; any end after the signal if"
                  + " absent.",
              Checkpoint::continueOn,
              Checkpoint::withContinueOn)
          .defaulted(
              "maxRestarts",
              "How often the job is queued again at most; 10 if absent.",
              Codecs.INTEGER,
              Checkpoint::maxRestarts,
              Checkpoint::withMaxRestarts);

  private CheckpointFormat() {}
}
