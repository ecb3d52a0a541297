package dev.jobwright.core.internal.check;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;

/** What contradicts a job's restarts on every target. */
final class CheckpointChecks {
  private CheckpointChecks() {}

  static void check(JobSpec job, Report report) {
    job.stdout().ifPresent(log -> checkLog("stdout", log, report));
    job.stderr().ifPresent(log -> checkLog("stderr", log, report));
    job.checkpoint().ifPresent(checkpoint -> check(checkpoint, job, report));
  }

  private static void check(Checkpoint checkpoint, JobSpec job, Report report) {
    if (job.script().isPresent()) {
      JobChecks.refuseBesideScript("checkpoint", report);
    }
    job.resources()
        .timeLimit()
        .filter(limit -> isWithin(limit, checkpoint))
        .ifPresent(
            limit ->
                report.error(
                    CoreCode.CONFLICT,
                    "checkpoint.before",
                    "the signal is due before the job has started, since the time limit is "
                        + limit,
                    "shorten it, or raise resources.time"));
  }

  private static boolean isWithin(TimeLimit limit, Checkpoint checkpoint) {
    return limit.duration().filter(time -> time.compareTo(checkpoint.before()) <= 0).isPresent();
  }

  private static void checkLog(String field, Word log, Report report) {
    if (Words.contains(log, WordPart.Kind.JOB_ATTEMPT)) {
      report.error(
          CoreCode.RUN_TIME_VALUE,
          field,
          "all attempts share the job's log, so its name cannot hold ${job.attempt}",
          "put it in a step's " + field + " instead");
    }
  }
}
