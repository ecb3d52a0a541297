package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.JobLogs;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Rerun;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.gridengine.internal.directive.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The first lines of a script: its index, logs, directory and environment. Directives cannot hold
 * every path, and Grid Engine would keep a job for ever in an error state over a missing folder.
 */
final class ScriptStart {
  private static final Layout START = Layout.load(GridEngineDialect.FILES, "start.ftl");
  private static final Encoded NOTIFY = new Encoded(GridEngineDialect.FILES.shell("notify.sh"));

  /** Those that Grid Engine or the login on the node sets. */
  private static final Pattern SET_ON_NODE =
      Pattern.compile(
          "(SGE|JOB|JOBWRIGHT|PE)_.*|HOME|USER|LOGNAME|SHELL|PATH|PWD|HOSTNAME|TMP|TMPDIR|TZ|PE"
              + "|NSLOTS|NHOSTS|NQUEUES|QUEUE|REQUEST|RESTARTED|ENVIRONMENT|ARC|E?UID|PPID|RANDOM"
              + "|(CUDA|ROCR|HIP)_VISIBLE_DEVICES");

  private ScriptStart() {}

  static JobLogs logs(JobSpec job) {
    Word log = Word.text(Names.job(job.name()) + ".o").append(Word.jobId());
    return new JobLogs("SGE_O_WORKDIR", log, Optional.of("[[ ${RESTARTED:-0} != 0 ]]"));
  }

  /** The submitter's variables that the job reads. Grid Engine passes none unless it is told. */
  static List<String> passedVariables(JobSpec job) {
    if (job.inheritEnv().isPresent()) {
      return List.of();
    }
    return JobWords.of(job).stream()
        .flatMap(word -> Words.parts(word).stream())
        .filter(part -> part.kind() == WordPart.Kind.ENV)
        .map(WordPart::value)
        .filter(name -> !SET_ON_NODE.matcher(name).matches() && !Secrets.isHeldBy(name, job))
        .filter(name -> !isSetBy(job, name))
        .distinct()
        .sorted()
        .toList();
  }

  private static boolean isSetBy(JobSpec job, String name) {
    Word value = job.env().get(name);
    return value != null
        && Words.parts(value).stream()
            .noneMatch(part -> part.kind() == WordPart.Kind.ENV && part.value().equals(name));
  }

  static String code(JobSpec job, Optional<TaskNumbers> tasks, Platform platform, Report report) {
    Map<String, Object> values = new HashMap<>();
    tasks.ifPresent(numbers -> values.put("index", new Encoded(numbers.code("SGE_TASK_ID"))));
    values.put("openLogs", new Encoded(logs(job).code(job, platform, report)));
    Notices notices = new Notices(job);
    notices.check(report);
    if (notices.areTranslated()) {
      values.put("notify", NOTIFY);
      values.put("signals", notices.signals());
    }
    values.put("mayBePart", Rerun.of(job).isPresent());
    values.put("name", Names.job(job.name()));
    values.put("inherits", job.inheritEnv().orElse(false));
    values.put("passed", Encoded.each(passedVariables(job)));
    return START.code(values, Shell.BASH);
  }
}
