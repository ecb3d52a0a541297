package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.time.Duration;

/**
 * A signal shortly before the time limit, so that the program can save its state. The script passes
 * it on to whichever steps are running. Slurm may send it up to a minute early.
 */
@AutoValue
public abstract class WarningSignal {
  private static final Duration LONGEST = Duration.ofSeconds(65_535);

  /** The signals that Slurm knows by name and that a program can handle. */
  public enum Name {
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

  WarningSignal() {}

  /** The signal. */
  public abstract Name name();

  /** How long before the limit it is sent, in whole seconds. */
  public abstract Duration before();

  /** This signal, sent this long before the limit. */
  public static WarningSignal of(Name name, Duration before) {
    if (before.compareTo(Duration.ofSeconds(1)) < 0 || before.compareTo(LONGEST) > 0) {
      throw Require.invalid(
          "slurm.signal.before",
          "Slurm cannot warn that long before the limit",
          "give between 1s and " + LONGEST.toSeconds() + "s");
    }
    return new AutoValue_WarningSignal(name, Duration.ofSeconds(before.toSeconds()));
  }
}
