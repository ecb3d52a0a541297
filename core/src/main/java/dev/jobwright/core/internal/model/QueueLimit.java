package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.function.LongSupplier;

/** Refuses a run that has more jobs than its site lets a user queue. */
public final class QueueLimit {
  private static final String REMEDY =
      "submit it in several runs, with \"array\" picking the rows of each, or let each task do"
          + " more; a throttle does not help, since waiting tasks count";

  private QueueLimit() {}

  public static void check(JobSpec job, Site site, Report report) {
    String field = job.array().isPresent() ? "array" : "rows";
    if (checkRules(List.of(job), field, site, report)) {
      check(() -> count(job), field, site, report);
    }
  }

  /** The same for all jobs of a workflow. */
  public static void check(List<JobSpec> jobs, Site site, Report report) {
    check(jobs, () -> 0, site, report);
  }

  /** The same, where Jobwright queues some jobs of its own beside them. */
  public static void check(List<JobSpec> jobs, LongSupplier added, Site site, Report report) {
    if (checkRules(jobs, "jobs", site, report)) {
      check(
          () -> jobs.stream().mapToLong(QueueLimit::count).sum() + added.getAsLong(),
          "jobs",
          site,
          report);
    }
  }

  /** Whether no rule's limit is passed. A job counts for a queue only if it names it. */
  private static boolean checkRules(List<JobSpec> given, String field, Site site, Report report) {
    List<SiteRule> rules =
        site.rules().stream().filter(rule -> rule.maxQueuedJobs().isPresent()).toList();
    List<JobSpec> jobs =
        rules.isEmpty() ? List.of() : given.stream().map(site::applyDefaults).toList();
    for (SiteRule rule : rules) {
      long count =
          jobs.stream()
              .filter(
                  job -> JobFacts.of(job.resources(), job.queues(), job.qos()).meet(rule.when()))
              .mapToLong(QueueLimit::count)
              .sum();
      if (count > rule.maxQueuedJobs().getAsInt()) {
        report.error(
            CoreCode.SITE_LIMIT,
            field,
            "the run has "
                + count
                + " jobs"
                + JobFacts.describe(rule.when(), true)
                + ", counting each task of an array, and "
                + site.name()
                + " lets a user queue "
                + rule.maxQueuedJobs().getAsInt(),
            REMEDY);
        return false;
      }
    }
    return true;
  }

  private static void check(LongSupplier count, String field, Site site, Report report) {
    if (site.maxQueuedJobs().isPresent() && count.getAsLong() > site.maxQueuedJobs().getAsInt()) {
      report.error(
          CoreCode.SITE_LIMIT,
          field,
          "the run has "
              + count.getAsLong()
              + " jobs, counting each task of an array, and the maxQueuedJobs of "
              + site.name()
              + " is "
              + site.maxQueuedJobs().getAsInt(),
          REMEDY);
    }
  }

  /** How many jobs it queues: the tasks of its array, or one. */
  public static long count(JobSpec job) {
    return Jobs.array(job).map(array -> array.indices().count()).orElse(1L);
  }
}
