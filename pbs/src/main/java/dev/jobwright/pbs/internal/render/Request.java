package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.BatchRequest;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.JobLogs;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.model.SubmitterVariables;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.RefusedSchedulers;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one job asks of PBS.
 *
 * @param job the job, fitted to the site
 */
public record Request(JobSpec job, Site site, List<Directive> directives, List<String> firstLines)
    implements BatchRequest {
  private static final Layout START = Layout.load(PbsDialect.FILES, "start.ftl");

  public static Request of(JobSpec given, Site site, Report report) {
    site.scheduler().ifPresent(name -> RefusedSchedulers.check("site.scheduler", name));
    JobChecks.checkWithOwnLogs(given, report);
    LeastVersions.check(site, "pbs", report);
    LeastVersions.check(site, "bash", report);
    Services.checkPortability(PbsPortability.INSTANCE, given, report);
    ShellCodeChecks.check(given, site, report);
    JobSpec job = SiteFit.fit(given, site, report);
    SubmitterVariables variables = PassedVariables.of(job, site);
    variables.check(report);
    return new Request(
        job,
        site,
        new JobDirectives(job, site, report).all(),
        List.of(start(job, variables), logs(job).code(job, new PbsPlatform(job), report)));
  }

  @Override
  public boolean wrapsScript() {
    return true;
  }

  /** PBS's own numbers of the tasks, in the order of their indices; empty for a plain job. */
  public Optional<TaskNumbers> taskNumbers() {
    return taskNumbers(job);
  }

  /** PBS refuses an array of one task. */
  static Optional<TaskNumbers> taskNumbers(JobSpec job) {
    return Jobs.array(job).map(array -> TaskNumbers.of(array, 0)).filter(all -> all.count() > 1);
  }

  /** The job's name as PBS has it. */
  public String name() {
    return TextFile.stem(job.name());
  }

  /** The job's standard output, which is named as PBS would name it unless the job says. */
  public Word stdout() {
    return logs(job).stdout(job);
  }

  private static JobLogs logs(JobSpec job) {
    Word log = Word.text(TextFile.stem(job.name()) + ".o").append(Word.jobId());
    return new JobLogs(
        "PBS_O_WORKDIR", log, job.checkpoint().map(any -> "((JOBWRIGHT_ATTEMPT > 1))"));
  }

  private static String start(JobSpec job, SubmitterVariables variables) {
    Map<String, Object> values = new HashMap<>();
    values.put("inheritsEnv", job.inheritEnv().orElse(false));
    Jobs.array(job).ifPresent(array -> values.put("index", new Encoded(TaskIndex.code(array))));
    job.checkpoint().ifPresent(any -> values.put("counting", new Encoded(PbsPlatform.COUNTING)));
    values.put("readsVariables", !variables.names().isEmpty());
    values.put("expected", Encoded.each(variables.expectedByCode()));
    return START.code(values, Shell.BASH);
  }
}
