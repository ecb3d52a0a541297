package dev.jobwright.core.internal.spi;

import dev.jobwright.core.CountRange;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.core.internal.model.JobFacts;
import dev.jobwright.core.internal.site.SiteBounds;
import java.util.List;
import java.util.stream.Stream;

/** Finds the rules whose options a job gets. */
public final class SiteRules {
  private static final List<String> SIZE_KEYS =
      List.of(
          "gpus",
          "resources.nodes",
          "resources.tasks",
          "resources.tasksPerNode",
          "resources.cpusPerTask");

  private SiteRules() {}

  /** What a native option sets is unknown, so that no rule applies on a wrong guess. */
  public static JobFacts factsOf(JobSpec job, Site site) {
    // Each scheduler closes the keys that the job's native options stand for.
    DefaultsMerge keys = new DefaultsMerge();
    JobSpec none = JobSpec.builder("defaults").build();
    for (SchedulerProvider scheduler : Services.schedulers()) {
      scheduler.portability().mergeDefaults(job, none, job.toBuilder(), keys);
    }
    List<String> queues = keys.isOpen("queue") ? SiteBounds.queues(job, site) : job.queues();
    JobFacts facts = JobFacts.of(job.resources(), queues, job.qos());
    return SIZE_KEYS.stream().allMatch(keys::isOpen) ? facts : facts.withUnknownSize();
  }

  /** The site's options for this launcher, if it starts an MPI step. */
  public static List<String> mpiOptions(JobSpec job, Site site, Launcher launcher) {
    return metBy(job, site)
        .flatMap(rule -> rule.mpiOptions().getOrDefault(launcher, List.of()).stream())
        .toList();
  }

  /** The CPUs for each of this many tasks on a node; empty if the site does not say. */
  public static List<CountRange> taskCpus(JobSpec job, Site site, int tasks) {
    return metBy(job, site)
        .map(SiteRule::taskCpus)
        .filter(cpus -> cpus.size() == tasks)
        .findFirst()
        .orElse(List.of());
  }

  private static Stream<SiteRule> metBy(JobSpec job, Site site) {
    if (site.rules().isEmpty()) {
      return Stream.empty();
    }
    JobFacts facts = factsOf(job, site);
    return site.rules().stream().filter(rule -> facts.meet(rule.when()));
  }
}
