package dev.jobwright.core.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import java.util.List;
import java.util.function.Predicate;

/** Reports the fields that a site requires and a job leaves out. */
public final class RequiredFields {
  private RequiredFields() {}

  /**
   * Reports each as an error.
   *
   * @param otherwise whether the job sets the field through a native option instead
   */
  public static void check(
      JobSpec job, Site site, Predicate<Site.Requirement> otherwise, Report report) {
    for (Site.Requirement field : site.required()) {
      if (!isGiven(field, job) && !otherwise.test(field)) {
        report.error(
            CoreCode.MISSING_VALUE,
            path(field),
            site.name() + " requires " + path(field) + " of every job",
            "add it" + choices(field, job, site));
      }
    }
  }

  private static boolean isGiven(Site.Requirement field, JobSpec job) {
    Resources resources = job.resources();
    return switch (field) {
      case QUEUE -> !job.queues().isEmpty();
      case ACCOUNT -> job.account().isPresent();
      case QOS -> job.qos().isPresent();
      case NODES -> resources.nodes().isPresent();
      case TASKS -> resources.tasks().isPresent() || resources.tasksPerNode().isPresent();
      case CPUS_PER_TASK -> resources.cpusPerTask().isPresent();
      case MEMORY -> resources.memory().isPresent();
      case DISK -> resources.disk().isPresent();
      case TIME -> resources.timeLimit().isPresent();
      case GPU_MODEL -> resources.gpus().map(gpus -> gpus.model().isPresent()).orElse(true);
    };
  }

  private static String path(Site.Requirement field) {
    return switch (field) {
      case QUEUE, ACCOUNT, QOS -> Spelling.of(field.name());
      case NODES, TASKS, MEMORY, DISK, TIME -> "resources." + Spelling.of(field.name());
      case CPUS_PER_TASK -> "resources.cpusPerTask";
      case GPU_MODEL -> "gpus.model";
    };
  }

  private static String choices(Site.Requirement field, JobSpec job, Site site) {
    List<String> names = List.of();
    if (field == Site.Requirement.QUEUE) {
      names = site.queues().isEmpty() ? names : SiteBounds.choice(job, site).suggested();
      if (names.isEmpty()) {
        names = site.queues().stream().map(SiteQueue::name).toList();
      }
    } else if (field == Site.Requirement.GPU_MODEL) {
      names =
          site.nodeGroups().stream()
              .flatMap(group -> group.gpus().stream())
              .flatMap(gpus -> gpus.model().stream())
              .distinct()
              .toList();
    }
    return names.isEmpty() ? "" : ": " + String.join(", ", names);
  }
}
