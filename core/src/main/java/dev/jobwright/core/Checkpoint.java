package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Lets a job outlast its time limit. Its steps get a signal shortly before the limit, save their
 * state and end; the job is then queued again under the same id.
 *
 * <pre>{@code
 * Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofMinutes(5)).withContinueOn(85)
 * }</pre>
 */
@AutoValue
public abstract class Checkpoint {
  private static final int DEFAULT_RESTARTS = 10;

  /** A signal that a program can handle. More may be added. */
  public enum Signal {
    /** SIGUSR1. NCCL takes it for itself. */
    USR1,
    /** SIGUSR2, the usual choice. */
    USR2,
    /** SIGTERM. */
    TERM,
    /** SIGINT. */
    INT,
    /** SIGHUP. */
    HUP,
    /** SIGURG. */
    URG,
    /** SIGXCPU. */
    XCPU
  }

  Checkpoint() {}

  /** The signal that tells the steps to save their state. */
  public abstract Signal signal();

  /** How long before the time limit it is sent, in whole seconds. */
  public abstract Duration before();

  /**
   * The exit status with which the job says that it has saved its state and is not finished. If
   * empty, the job is queued again whenever it ends after the signal.
   */
  public abstract OptionalInt continueOn();

  /** How often the job is queued again at most. */
  public abstract int maxRestarts();

  /**
   * A checkpoint that sends this signal this long before the time limit, with up to 10 restarts.
   *
   * @param before rounded down to whole seconds
   * @throws RefusedException if that is less than one second
   */
  public static Checkpoint of(Signal signal, Duration before) {
    if (before.toSeconds() < 1) {
      throw Require.invalid(
          "checkpoint.before",
          "this leaves no time to save anything",
          "give a time of 1s or more, such as 5m");
    }
    return new AutoValue_Checkpoint(
        signal, Duration.ofSeconds(before.toSeconds()), OptionalInt.empty(), DEFAULT_RESTARTS);
  }

  /** The same, queuing the job again only if it exits with this status, from 1 to 255. */
  public final Checkpoint withContinueOn(int status) {
    if (status < 1 || status > 255) {
      throw Require.invalid(
          "checkpoint.continueOn",
          status == 0 ? "0 means that the job has finished" : status + " is not an exit status",
          "give a status from 1 to 255, such as 85, or leave it out");
    }
    return new AutoValue_Checkpoint(signal(), before(), OptionalInt.of(status), maxRestarts());
  }

  /** The same, with at most this many restarts. */
  public final Checkpoint withMaxRestarts(int restarts) {
    return new AutoValue_Checkpoint(
        signal(), before(), continueOn(), Require.atLeast(0, "checkpoint.maxRestarts", restarts));
  }
}
