package dev.jobwright.cli.internal.console;

import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.Collection;
import picocli.CommandLine;

/** The command line's own exit statuses. picocli gives 2 for wrong usage. */
public final class ExitStatus {
  public static final int REFUSED = 1;
  public static final int STILL_GOING = 3;

  /** The command failed, but jobs are or may be queued, so it must not simply be repeated. */
  public static final int PARTLY_QUEUED = 4;

  private ExitStatus() {}

  /** The exit status for these jobs: a mistyped id must not look like success. */
  public static int refuseUnknown(Collection<JobStatus> statuses) {
    return statuses.stream().anyMatch(job -> job.state() == JobState.LOST) ? REFUSED : 0;
  }

  /** Prints a scheduler's failure, and returns the exit status for it. */
  public static int report(SchedulerException problem, CommandLine command) {
    command.getErr().println("error: " + problem.getMessage());
    return problem instanceof SubmissionException failed
            && (failed.isUncertain() || !failed.queued().isEmpty())
        ? PARTLY_QUEUED
        : REFUSED;
  }
}
