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
              "Send this signal, such as `USR2`, to tell the steps to save their state.",
              Codecs.signal(Checkpoint.Signal.class),
              Checkpoint::signal,
              (placeholder, signal) -> Checkpoint.of(signal, placeholder.before()))
          .required(
              "before",
              "Send the signal this long before the time limit, for example `5m`.",
              ResourcesFormat.TIME,
              checkpoint -> TimeLimit.of(checkpoint.before()),
              (checkpoint, time) ->
                  Checkpoint.of(checkpoint.signal(), time.duration().orElse(Duration.ZERO)))
          .count(
              "continueOn",
              "Restart the job when it exits with this status. By default any exit after the"
                  + " signal restarts it.",
              Checkpoint::continueOn,
              Checkpoint::withContinueOn)
          .defaulted(
              "maxRestarts",
              "Restart the job at most this many times. The default is 10.",
              Codecs.INTEGER,
              Checkpoint::maxRestarts,
              Checkpoint::withMaxRestarts);

  private CheckpointFormat() {}
}
