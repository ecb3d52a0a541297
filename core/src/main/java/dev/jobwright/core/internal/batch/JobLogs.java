package dev.jobwright.core.internal.batch;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.internal.workflow.Rerun;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A script that enters its directory and opens its logs itself. That is for schedulers whose
 * directives cannot hold every path, that make no directory, or that deliver logs only at the end.
 *
 * @param submitDirectory the variable that names where the job was submitted from
 * @param defaultLog the log of a job that names none
 * @param restarted a shell test of whether the job has run before, so that its logs are kept
 */
public record JobLogs(String submitDirectory, Word defaultLog, Optional<String> restarted) {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> JobLogs.class.getResourceAsStream(file));
  private static final Layout LAYOUT = Layout.load(FILES, "open-logs.ftl");
  private static final Encoded OPEN_LOG = new Encoded(FILES.shell("open_log.sh"));

  /** The log of standard output. A relative one counts from the job's fixed directory, if any. */
  public Word stdout(JobSpec job) {
    return job.stdout().orElse(defaultLog);
  }

  /**
   * Bash code for the top of the script, below whatever sets the platform's variables. It ends the
   * job, with a message on the scheduler's own standard error, if a path cannot be used.
   */
  public String code(JobSpec job, Platform platform, Report report) {
    WordResolver words = new WordResolver(job, platform, report);
    Map<String, Object> values = new HashMap<>();
    values.put("openLog", OPEN_LOG);
    values.put("directory", new Encoded(Shell.BASH.word(directory(job, words, report))));
    values.put("stdout", log("stdout", stdout(job), job, words, report));
    job.stderr().ifPresent(log -> values.put("stderr", log("stderr", log, job, words, report)));
    restarted.ifPresent(test -> values.put("restarted", new Encoded(test)));
    return LAYOUT.code(values, Shell.BASH);
  }

  private Word directory(JobSpec job, WordResolver words, Report report) {
    Word base = Word.env(submitDirectory);
    return Jobs.fixedWorkdir(job)
        .map(path -> report.text("workdir", path))
        .map(path -> path.startsWith("/") ? Word.text(path) : base.append("/" + path))
        .or(() -> Jobs.loginWorkdir(job).map(path -> words.resolve("workdir", path)))
        .orElse(base);
  }

  private static Map<String, Object> log(
      String field, Word log, JobSpec job, WordResolver words, Report report) {
    for (WordPart part : Words.parts(log)) {
      if (!isKnownAtStart(part, job)) {
        report.error(
            CoreCode.RUN_TIME_VALUE,
            field,
            "the log is opened before " + Words.of(part) + " has a value",
            "write the path out, use ${job.id}, ${array.index}, ${USER}, ${HOME} or"
                + " ${params.NAME}, or redirect a step's "
                + field);
      }
    }
    JobSpec whole =
        Rerun.wholeArray(job).map(all -> job.toBuilder().array(all).build()).orElse(job);
    return Map.of(
        "path",
        new Encoded(Shell.BASH.word(words.resolve(field, log))),
        // One task must not empty what the others have written.
        "shared",
        TaskPaths.isSharedByTasks(whole, TaskPaths.within(Jobs.loginWorkdir(job), log)));
  }

  private static boolean isKnownAtStart(WordPart part, JobSpec job) {
    return switch (part.kind()) {
      case TEXT, JOB_NAME, JOB_ID, ARRAY_ID, ARRAY_INDEX, NODE_NAME -> true;
      case ENV -> Jobs.isOfLogin(part, job);
      default -> false;
    };
  }
}
