package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the output of a requeued job's earlier attempts. By default Slurm overwrites it. */
public final class AttemptLogs {
  private static final Set<String> ASKING_FIELDS = Set.of("slurm.requeue", "checkpoint");

  private static final class Fixed {
    static final Pattern LOG_OPTION = Pattern.compile("\\s(-[oe]|--out|--err)");
  }

  private AttemptLogs() {}

  /** Has a job that asks to be requeued append to its logs, unless it says otherwise itself. */
  static void addOpenMode(JobSpec job, OptionList options) {
    Optional<RenderedOption> requeue = options.find("requeue");
    if (requeue.isEmpty() || options.find("open-mode").isPresent()) {
      return;
    }
    if (job.script().isEmpty()) {
      options.add(
          "open-mode", "append", job.checkpoint().isPresent() ? "checkpoint" : "slurm.requeue");
    } else {
      options
          .report()
          .warning(
              CoreCode.MISSING_VALUE,
              requeue.get().field(),
              "when the job is requeued, Slurm may overwrite the log of the attempt before",
              "add \"open-mode: append\" to slurm.options");
    }
  }

  /** The first attempt empties each log that an earlier job may have left, as Slurm would have. */
  static Stream<String> firstLines(JobSpec job, OptionList options) {
    if (options.find("open-mode").filter(mode -> ASKING_FIELDS.contains(mode.field())).isEmpty()) {
      return Stream.empty();
    }
    return Stream.concat(emptying(job.stdout(), "stdout"), emptying(job.stderr(), "stderr"));
  }

  /**
   * Whether appending changes nothing for a first attempt. A cluster may requeue any job, as when a
   * node fails, so such a job is submitted that way.
   */
  public static boolean mayAppend(Request request) {
    OptionList options = request.options();
    return options.find("open-mode").isEmpty()
        && options.find("no-requeue").isEmpty()
        && isNewOrAbsent(options.value("output"))
        && isNewOrAbsent(options.value("error"))
        && !hasLogsOfSrun(request.job());
  }

  private static Stream<String> emptying(Optional<Word> log, String stream) {
    return log.stream()
        .filter(path -> !Jobs.isMadeByJob(path))
        .map(
            path ->
                "[[ ${SLURM_RESTART_COUNT:-0} != 0 ]] || : >/dev/"
                    + stream
                    + " # Only the first attempt empties the log.");
  }

  /** A pattern with the job's id names a file that no other job has written. */
  private static boolean isNewOrAbsent(Optional<String> pattern) {
    return pattern
        .map(text -> text.replace("%%", ""))
        .map(text -> !text.contains("\\") && (text.contains("%j") || text.contains("%A")))
        .orElse(true);
  }

  /** srun inherits the mode for the files that it opens, and those may be results. */
  private static boolean hasLogsOfSrun(JobSpec job) {
    return job.script().filter(script -> opensLog(script.body())).isPresent()
        || job.steps().stream().anyMatch(AttemptLogs::opensLog);
  }

  private static boolean opensLog(Step step) {
    return step.shellCode().filter(AttemptLogs::opensLog).isPresent()
        || step.launcherOptions().stream().anyMatch(option -> opensLog("srun " + option));
  }

  private static boolean opensLog(String code) {
    int srun = code.indexOf("srun");
    return srun >= 0 && Fixed.LOG_OPTION.matcher(code).find(srun);
  }
}
