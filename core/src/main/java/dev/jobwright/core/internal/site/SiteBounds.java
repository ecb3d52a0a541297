package dev.jobwright.core.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.Report;
import java.util.List;

/** Checks a job against a site's queues and nodes as they are written, by no scheduler's rules. */
public final class SiteBounds implements QueueChoice.Rules {
  private final JobSpec job;

  private SiteBounds(JobSpec job) {
    this.job = job;
  }

  public static void check(JobSpec job, Site site, Report report) {
    QueueChoice choice = new QueueChoice(site, new SiteBounds(job), "");
    List<QueueFit> queues = job.queues().isEmpty() ? choice.defaults() : choice.named(job.queues());
    choice.checkAnyFits(queues.isEmpty() ? choice.all() : queues, report);
  }

  @Override
  public SiteQueue effectiveLimits(SiteQueue queue) {
    return queue;
  }

  @Override
  public QueueRequest requestOf(SiteQueue queue) {
    return new QueueRequest(job.resources(), job.resources().timeLimit(), List.of(), List.of());
  }

  @Override
  public boolean canUse(NodeGpus gpus) {
    return true;
  }

  @Override
  public boolean namesQos() {
    return job.qos().isPresent();
  }
}
