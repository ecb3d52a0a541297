package dev.jobwright.core.internal.check;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.StepLogs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What contradicts a job's restarts on every target. */
final class CheckpointChecks {
  private static final Pattern TEE = Pattern.compile("(?<!\\|)\\|&?\\s*tee\\b");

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
    for (int i = 0; i < job.steps().size(); i++) {
      checkStepLogs(job, i, report);
      checkPipe(job, i, checkpoint, report);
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

  private static void checkPipe(JobSpec job, int index, Checkpoint checkpoint, Report report) {
    Step step = job.steps().get(index);
    if (!step.always() && step.shellCode().filter(TEE.asPredicate()).isPresent()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          Jobs.stepField(index) + "shell",
          "tee dies of the checkpoint's signal, and the program then dies as it writes to the pipe",
          "use the step's \"stdout\", or write | (trap '' "
              + checkpoint.signal().name()
              + "; tee FILE)");
    }
  }

  private static void checkStepLogs(JobSpec job, int index, Report report) {
    Step step = job.steps().get(index);
    if (step.append() || step.always()) {
      return;
    }
    Map<String, Optional<Word>> logs =
        new TreeMap<>(Map.of("stdout", step.stdout(), "stderr", step.stderr()));
    logs.forEach(
        (stream, log) -> {
          if (log.filter(path -> isOverwritten(path, job, step)).isPresent()) {
            report.warning(
                CoreCode.NOT_ENFORCED,
                Jobs.stepField(index) + stream,
                "each attempt writes this file anew, so what an interrupted one wrote is lost",
                "for a log, set \"append: true\" or put ${job.attempt} in its name, unless the"
                    + " step writes all of it each time");
          }
        });
  }

  private static boolean isOverwritten(Word log, JobSpec job, Step step) {
    return !log.equals(Word.text("/dev/null"))
        && !Words.contains(log, WordPart.Kind.JOB_ATTEMPT)
        && (!StepLogs.areContinued(job, step) || Ranks.areIn(log, step));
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
