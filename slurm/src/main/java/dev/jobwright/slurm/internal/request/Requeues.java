package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.OptionList;
import java.time.Duration;

/** A checkpoint on Slurm: a signal for the script, which then requeues its own job. */
public final class Requeues {
  private static final String FIELD = "checkpoint";
  private static final Duration LONGEST_NOTICE = Duration.ofSeconds(65_535);

  /** By how much the signal may come early, according to sbatch's manual. */
  private static final Duration MOST_EARLY = Duration.ofMinutes(1);

  private static final class Fixed {
    static final ResourceFiles FILES =
        ResourceFiles.of(file -> Requeues.class.getResourceAsStream(file));
    static final String READ_RETRIES = FILES.shell("count-attempts.sh");
    static final String FUNCTIONS = FILES.shell("requeue.sh");
  }

  private Requeues() {}

  public static Restarts restarts(JobSpec job) {
    boolean keepsRecord = job.retries() > 0 || job.checkpoint().isPresent();
    // With a checkpoint, a retry is a requeue, which Slurm has counted.
    String retries = job.retries() > 0 && job.checkpoint().isEmpty() ? " + retried" : "";
    return new Restarts(
        Restarts.Kind.WARNS_AND_RESTARTS,
        (keepsRecord ? Fixed.READ_RETRIES + "\n" : "")
            + "export JOBWRIGHT_ATTEMPT=$((${SLURM_RESTART_COUNT:-0}"
            + retries
            + " + 1))",
        keepsRecord,
        Fixed.FUNCTIONS);
  }

  static void addOptions(
      Checkpoint checkpoint, JobSpec job, SlurmOptions slurm, OptionList options) {
    check(checkpoint, job, slurm, options.report());
    options.add(
        "signal", "B:" + checkpoint.signal() + "@" + checkpoint.before().toSeconds(), FIELD);
    if (slurm.requeue().isEmpty()) {
      options.add("requeue", (String) null, FIELD);
    }
  }

  private static void check(Checkpoint checkpoint, JobSpec job, SlurmOptions slurm, Report report) {
    if (slurm.signal().isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          "slurm.signal",
          "Slurm sends one warning signal, and the checkpoint has its own",
          "remove slurm.signal");
    }
    if (!slurm.requeue().orElse(true)) {
      report.error(
          CoreCode.CONFLICT,
          "slurm.requeue",
          "a job with a checkpoint continues by a requeue",
          "remove slurm.requeue, or the checkpoint");
    }
    if (checkpoint.before().compareTo(LONGEST_NOTICE) > 0) {
      report.error(
          CoreCode.INVALID_VALUE,
          "checkpoint.before",
          "Slurm cannot warn that long before the limit",
          "give at most " + LONGEST_NOTICE.toSeconds() + "s");
    }
    if (job.resources()
        .timeLimit()
        .flatMap(TimeLimit::duration)
        .map(limit -> limit.minus(checkpoint.before()))
        .filter(work -> work.compareTo(Duration.ZERO) > 0 && work.compareTo(MOST_EARLY) < 0)
        .isPresent()) {
      report.warning(
          CoreCode.CONFLICT,
          "checkpoint.before",
          "Slurm may send the signal a minute early, which is as soon as the job has started",
          "shorten it, or raise resources.time");
    }
  }
}
