package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** {@code HEALTHCHECK}: a command that tells whether a container still works. */
@AutoValue
public abstract non-sealed class HealthCheck implements Instruction {
  HealthCheck() {}

  /** The program and its arguments; empty to turn the base's check off. */
  public abstract List<String> command();

  /** The time between two checks. */
  public abstract Optional<Duration> interval();

  /** The time after which a check counts as failed. */
  public abstract Optional<Duration> timeout();

  /** The time after the start in which failures do not count. */
  public abstract Optional<Duration> startPeriod();

  /** How many checks in a row must fail. */
  public abstract OptionalInt retries();

  abstract Builder toBuilder();

  /**
   * A check that runs this program with these arguments. With no arguments, it turns the base
   * image's check off.
   */
  public static HealthCheck of(String... command) {
    PlainInstruction.checkCommand("healthCheck.command", Words.texts(command));
    return new AutoValue_HealthCheck.Builder().command(List.of(command)).build();
  }

  /** The same check, this often. */
  public final HealthCheck withInterval(Duration interval) {
    return changing().interval(seconds("interval", interval)).build();
  }

  /** The same check, failing after this time. */
  public final HealthCheck withTimeout(Duration timeout) {
    return changing().timeout(seconds("timeout", timeout)).build();
  }

  /** The same check, with this time to start. */
  public final HealthCheck withStartPeriod(Duration period) {
    return changing().startPeriod(seconds("startPeriod", period)).build();
  }

  /** The same check, which must fail this often in a row. */
  public final HealthCheck withRetries(int retries) {
    return changing().retries(Require.positive("healthCheck.retries", retries)).build();
  }

  private Builder changing() {
    if (command().isEmpty()) {
      throw Require.invalid(
          "healthCheck", "a check that is turned off has no options", "give a command");
    }
    return toBuilder();
  }

  private static Duration seconds(String field, Duration time) {
    if (time.toSeconds() < 1 || time.toDays() > 365 || time.toNanosPart() != 0) {
      throw Require.invalid(
          "healthCheck." + field,
          time + " is out of range",
          "give whole seconds, from one second to a year");
    }
    return time;
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder command(List<String> command);

    abstract Builder interval(Duration interval);

    abstract Builder timeout(Duration timeout);

    abstract Builder startPeriod(Duration period);

    abstract Builder retries(int retries);

    abstract HealthCheck build();
  }
}
