package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.util.ResourceFiles;

/**
 * A checkpoint on HTCondor. The wrapper exits with {@code checkpoint_exit_code}, and HTCondor
 * starts it again in the same slot. The wrapper keeps each attempt's time, since {@code
 * allowed_execute_duration} begins anew only where files are transferred.
 */
public final class CheckpointCommands {
  /** Marks a job whose wrapper keeps the time. It holds the limit in seconds. */
  public static final String LIMIT_ATTRIBUTE = "JobwrightAttemptSeconds";

  /** The status of a wrapper whose time is up: see checkpoint.sh. */
  public static final int OUT_OF_TIME = 142;

  private static final int USUAL_EXIT_CODE = 85;

  private static final class Fixed {
    static final ResourceFiles FILES =
        ResourceFiles.of(file -> CheckpointCommands.class.getResourceAsStream(file));
    static final String RESUME = FILES.shell("resume-attempt.sh");
    static final Restarts RESTARTS =
        new Restarts(
            Restarts.Kind.RESTARTS, "export JOBWRIGHT_ATTEMPT", false, FILES.shell("restart.sh"));
  }

  private CheckpointCommands() {}

  static Restarts restarts() {
    return Fixed.RESTARTS;
  }

  /** The wrapper's first lines, which must run before it leaves its directory. */
  static String firstLines() {
    return Fixed.RESUME;
  }

  /** The attempt's number when the job is matched. A restart in the same slot does not count. */
  static Word attemptAtMatch(JobSpec job) {
    return SubmitText.macro(
        job.checkpoint().isPresent()
            ? "$$([NumJobStarts+(CheckpointNumber?:-1)+2])"
            : "$$([NumJobStarts+1])");
  }

  /** The retries that are HTCondor's to make. With a checkpoint, they are the wrapper's. */
  static int schedulerRetries(JobSpec job) {
    return job.checkpoint().isPresent() ? 0 : job.retries();
  }

  static void add(SubmitContext context, Checkpoint checkpoint) {
    context
        .commands()
        .add("checkpoint", "checkpoint_exit_code", checkpoint.continueOn().orElse(USUAL_EXIT_CODE));
    if (context.job().steps().isEmpty() && context.job().script().isEmpty()) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              "checkpoint",
              "a native executable gets no wrapper to send the signal",
              "give the program as the job's \"command\"");
    }
  }

  /** The longest that the job may stay in one slot, for a pool that wants to know. */
  static long secondsInSlot(SubmitContext context, long limit) {
    JobSpec job = context.job();
    if (job.checkpoint().isEmpty()) {
      return limit;
    }
    long attempts = 1L + job.checkpoint().get().maxRestarts() + job.retries();
    context
        .report()
        .note(
            CoreCode.SITE_LIMIT,
            "checkpoint.maxRestarts",
            "HTCondor restarts the job in its slot, so the pool is asked for the time of "
                + attempts
                + " attempts",
            "lower it if the pool allows no job that long");
    return limit * attempts;
  }
}
