package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.JobLogs;
import dev.jobwright.core.internal.model.SubmitterVariables;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Names;
import dev.jobwright.gridengine.internal.directive.Option;
import dev.jobwright.gridengine.internal.site.Extensions;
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

  /** Another scheduler's would be those of a job in which this one is submitted. */
  private static final Pattern SET_BY_SCHEDULER =
      Pattern.compile(
          "(SGE|PE|PBS|SLURM)_.*|JOB_(ID|NAME|SCRIPT)|TMP|TZ|PE|NSLOTS|NHOSTS|NQUEUES|QUEUE|REQUEST"
              + "|RESTARTED|ARC");

  private ScriptStart() {}

  static JobLogs logs(JobSpec job) {
    Word log = Word.text(Names.job(job.name()) + ".o").append(Word.jobId());
    return new JobLogs("SGE_O_WORKDIR", log, Optional.of("[[ ${RESTARTED:-0} != 0 ]]"));
  }

  /** The submitter's variables that the job reads. Grid Engine passes none unless it is told. */
  static SubmitterVariables variables(JobSpec job, Site site) {
    List<String> keys =
        Extensions.of(job).options().stream()
            .flatMap(text -> DirectiveReader.options(text).stream())
            .flatMap(option -> option.items().stream())
            .map(Option::key)
            .toList();
    return new SubmitterVariables(
        job, site, SET_BY_SCHEDULER.asMatchPredicate().or(name -> keys.contains("-v " + name)));
  }

  static String code(
      JobSpec job, Site site, Optional<String> index, Platform platform, Report report) {
    Map<String, Object> values = new HashMap<>();
    index.ifPresent(code -> values.put("index", new Encoded(code)));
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
    SubmitterVariables variables = variables(job, site);
    variables.check(report);
    values.put("passed", Encoded.each(variables.names()));
    return START.code(values, Shell.BASH);
  }
}
