package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsSite;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** The header of one job's script, with a diagnostic for each field that PBS cannot be told. */
final class JobDirectives {
  private final JobSpec job;
  private final PbsOptions options;
  private final PbsSite site;
  private final Optional<String> variables;
  private final Report report;
  private final Directives directives;

  JobDirectives(JobSpec job, Site site, Report report) {
    this.job = job;
    this.options = PbsExtensions.options(job);
    this.site = PbsExtensions.site(site);
    this.variables = PassedVariables.directive(job, site);
    this.report = report;
    this.directives = new Directives(report);
  }

  List<Directive> all() {
    directives.option("N", TextFile.stem(job.name()), "name");
    job.queues().forEach(queue -> directives.option("q", queue, "queue"));
    boolean asProject = site.accountOption().equals(Optional.of(PbsSite.AccountOption.PROJECT));
    job.account()
        .ifPresent(account -> directives.option(asProject ? "P" : "A", account, "account"));
    new Chunks(job, site, report).addTo(directives);
    job.resources().timeLimit().ifPresent(this::addTime);
    job.qos().ifPresent(this::addQos);
    if (job.resources().disk().isPresent() && site.diskResource().isEmpty()) {
      warnOfNoResource("resources.disk", "diskResource");
    }
    Request.taskNumbers(job).ifPresent(this::addArray);
    addRerunning();
    addEnvironment();
    NativeOptions.add(options, directives, report);
    addDefaults();
    return directives.all();
  }

  private void addArray(TaskNumbers numbers) {
    OptionalInt throttle = Jobs.array(job).orElseThrow().throttle();
    directives.option(
        "J",
        numbers.range() + (throttle.isPresent() ? "%" + throttle.getAsInt() : ""),
        job.array().isPresent() ? "array" : "rows");
  }

  private void addTime(TimeLimit limit) {
    if (limit.duration().isEmpty()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "resources.time",
          "PBS has no word for an unlimited time, so the queue's default applies",
          "give the longest time that the queue allows");
      return;
    }
    Duration time = limit.duration().get().plusNanos(999_999_999);
    directives.resource(
        "walltime",
        String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart()),
        "resources.time");
  }

  private void addQos(String qos) {
    site.qosResource()
        .ifPresentOrElse(
            name -> directives.resource(name, qos, "qos"),
            () -> warnOfNoResource("qos", "qosResource"));
  }

  private void warnOfNoResource(String field, String key) {
    report.warning(
        CoreCode.IGNORED,
        field,
        "PBS knows this only as a resource that a site defines, so it is not asked for",
        "name that resource in the site's pbs." + key + ", or remove " + field);
  }

  private void addRerunning() {
    boolean never = !options.rerunnable().orElse(!"n".equals(options.options().get("r")));
    if (never && (directives.has("J") || job.checkpoint().isPresent())) {
      report.error(
          CoreCode.CONFLICT,
          options.rerunnable().isPresent() ? "pbs.rerunnable" : "pbs.options.r",
          (directives.has("J") ? "an array" : "a job with a checkpoint") + " must be rerunnable",
          "remove the setting");
    }
    // A site may make jobs not rerunnable by default.
    if (options.rerunnable().isPresent() || directives.has("J") || job.checkpoint().isPresent()) {
      directives.option("r", never ? "n" : "y", "pbs.rerunnable");
    }
    if (job.checkpoint().isPresent()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "checkpoint",
          "the steps get the signal, but PBS lets only its operators queue a job again; for others"
              + " it then fails",
          "continue it with \"jobwright resume\", or submit it anew");
    }
  }

  private void addEnvironment() {
    variables.ifPresent(
        list ->
            directives.option(
                "v", list, options.options().containsKey("v") ? "pbs.options.v" : "env"));
    if (job.inheritEnv().orElse(false)) {
      directives.flag("V", "inheritEnv");
    } else if (job.inheritEnv().isPresent() && "true".equals(options.options().get("V"))) {
      report.error(
          CoreCode.CONFLICT,
          "pbs.options.V",
          "it passes on every variable, and inheritEnv is false",
          "keep one of the two");
    }
    Secrets.refuseVariables(
        job,
        "PBS passes a submitter's variable only in the job's Variable_List, which qstat"
            + " -f shows",
        report);
  }

  /** What makes a job behave as on other schedulers, unless it has its own say. */
  private void addDefaults() {
    if (!directives.has("S")) {
      directives.option("S", "/bin/bash", "steps");
    }
    if (!directives.has("W umask")) {
      directives.attribute("umask", "022", "files");
    }
    // The script opens the logs. PBS's own file then has only its messages, such as why it killed
    // the job. It is delivered at the end, and must not replace a log of the same name.
    if (Jobs.logs(job).stream().anyMatch(this::mayBeNamedLikeMessages)) {
      directives.option("e", "/dev/null", "stderr");
    } else if (!directives.has("R")) {
      directives.option("R", "e", "stderr");
    }
    directives.option("j", "eo", "stdout");
  }

  private boolean mayBeNamedLikeMessages(Word log) {
    return Words.named(log, job.name()).toString().contains(TextFile.stem(job.name()) + ".e${");
  }
}
