package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Warns, once, of a job that is written for a cluster, or given a cluster's site, but is run with
 * no {@code --on}. It would run on the login node.
 */
final class NoSchedulerWarning implements SubmissionListener {
  private record Request(String field, String description) {}

  private final Site site;
  private final String host;
  private final Consumer<Diagnostic> printer;
  private boolean given;

  NoSchedulerWarning(Site site, String host, Consumer<Diagnostic> printer) {
    this.site = site;
    this.host = host;
    this.printer = printer;
  }

  @Override
  public void begins(List<JobSpec> jobs) {
    for (int i = 0; i < jobs.size() && !given; i++) {
      JobSpec job = jobs.get(i);
      requestOf(job).ifPresent(request -> warn(job, request));
    }
  }

  private void warn(JobSpec job, Request request) {
    Report report = new Report(job);
    report.warning(
        CoreCode.NOT_ENFORCED,
        request.field(),
        "the job "
            + Report.quote(job.name())
            + " "
            + request.description()
            + ", but without --on it runs directly on "
            + host,
        "name the scheduler with --on or in the site, one of "
            + String.join(", ", new SchedulerChoice()));
    List<Diagnostic> located = report.diagnostics();
    printer.accept(located.get(located.size() - 1));
    given = true;
  }

  private Optional<Request> requestOf(JobSpec job) {
    if (!job.queues().isEmpty()) {
      return Optional.of(new Request("queue", "asks for a queue"));
    } else if (job.resources().nodes().orElse(1) > 1) {
      return Optional.of(new Request("resources.nodes", "asks for several nodes"));
    } else if (job.resources().gpus().isPresent()) {
      return Optional.of(new Request("gpus", "asks for GPUs"));
    } else if (!site.queues().isEmpty() || !site.nodeGroups().isEmpty()) {
      return Optional.of(new Request("site", "has a site with a cluster's nodes or queues"));
    }
    return Optional.empty();
  }
}
