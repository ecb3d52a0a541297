package dev.jobwright.core.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Checks a job against a site's queues and nodes as they are written, by no scheduler's rules. */
public final class SiteBounds implements QueueChoice.Rules {
  private final JobSpec job;
  private final Predicate<NodeGpus> usable;

  private SiteBounds(JobSpec job, Predicate<NodeGpus> usable) {
    this.job = job;
    this.usable = usable;
  }

  public static void check(JobSpec job, Site site, Report report) {
    QueueChoice choice = new QueueChoice(site, new SiteBounds(job, gpus -> true), "");
    List<QueueFit> queues = job.queues().isEmpty() ? choice.defaults() : choice.named(job.queues());
    choice.checkAnyFits(queues.isEmpty() ? choice.all() : queues, report);
  }

  /** The job's own queues, or else one that has its GPUs, or the default; empty if unknown. */
  public static List<String> queues(JobSpec job, Site site) {
    if (!job.queues().isEmpty() || site.queues().isEmpty()) {
      return job.queues();
    }
    if (job.resources().gpus().isEmpty()) {
      return site.queues().stream().filter(SiteQueue::isDefault).map(SiteQueue::name).toList();
    }
    return choice(job, site).chooseForGpus(new Report()).stream().toList();
  }

  static QueueChoice choice(JobSpec job, Site site) {
    Predicate<NodeGpus> usable =
        gpus ->
            job.resources().gpus().map(asked -> new GpuFit(asked, site).allows(gpus)).orElse(true);
    return new QueueChoice(site, new SiteBounds(job, usable), "");
  }

  /** The queues that have the job's GPUs and take it, the preferred one first. */
  public static List<String> forGpus(JobSpec job, Site site) {
    return choice(job, site).forGpus().stream().map(SiteQueue::name).toList();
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
    return usable.test(gpus);
  }

  @Override
  public long jobs() {
    return QueueLimit.count(job);
  }

  @Override
  public boolean namesQos() {
    return job.qos().isPresent();
  }

  @Override
  public Optional<String> qos() {
    return job.qos();
  }
}
