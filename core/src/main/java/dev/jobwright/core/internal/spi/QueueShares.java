package dev.jobwright.core.internal.spi;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.internal.model.JobFacts;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.site.SiteBounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Shares out the jobs of a workflow that get a queue for their GPUs, so that no queue has more than
 * it lets a user queue. Jobs that name their queue are counted first.
 */
public final class QueueShares {
  private final Site site;
  private final List<SiteRule> rules;
  private final IdentityHashMap<SiteRule, Long> queued = new IdentityHashMap<>();
  private final Map<Integer, String> diverted = new HashMap<>();
  private final List<JobSpec> placed = new ArrayList<>();

  private QueueShares(Site site) {
    this.site = site;
    this.rules =
        site.rules().stream()
            .filter(rule -> rule.maxQueuedJobs().isPresent() && !rule.when().queues().isEmpty())
            .toList();
  }

  /** Notes each job that goes to another queue than it would alone. */
  public static QueueShares of(List<JobSpec> jobs, Site site, Report report) {
    QueueShares shares = new QueueShares(site);
    if (shares.rules.isEmpty()) {
      shares.placed.addAll(jobs);
      return shares;
    }
    Map<Integer, JobSpec> open = new TreeMap<>();
    for (int index = 0; index < jobs.size(); index++) {
      JobSpec job = site.applyDefaults(jobs.get(index));
      List<String> queues = SiteRules.factsOf(job, site).queues();
      if (job.queues().isEmpty() && job.resources().gpus().isPresent() && !queues.isEmpty()) {
        open.put(index, job);
      } else {
        shares.place(job, queues);
      }
    }
    open.forEach((index, job) -> shares.choose(index, job, report));
    return shares;
  }

  /** The job at this index as it is to be rendered: with a queue, if its first choice is full. */
  public JobSpec toRender(int index, JobSpec job) {
    String queue = diverted.get(index);
    return queue == null ? job : job.toBuilder().queue(queue).build();
  }

  /** All jobs, each with the queue that it counts for. */
  public List<JobSpec> placed() {
    return List.copyOf(placed);
  }

  private void choose(int index, JobSpec job, Report report) {
    List<String> fitting = SiteBounds.forGpus(job, site);
    String first = fitting.get(0);
    String chosen = fitting.stream().filter(queue -> hasRoom(job, queue)).findFirst().orElse(first);
    if (!chosen.equals(first)) {
      diverted.put(index, chosen);
      report.note(
          SiteCode.SITE_CHOICE,
          "jobs[" + index + "].queue",
          "goes to the queue " + chosen + ", since the run's other jobs fill " + first,
          "set queue to choose another");
    }
    place(job, List.of(chosen));
  }

  private boolean hasRoom(JobSpec job, String queue) {
    return metBy(job, List.of(queue)).stream()
        .allMatch(
            rule ->
                queued.getOrDefault(rule, 0L) + QueueLimit.count(job)
                    <= rule.maxQueuedJobs().getAsInt());
  }

  private void place(JobSpec job, List<String> queues) {
    metBy(job, queues).forEach(rule -> queued.merge(rule, QueueLimit.count(job), Long::sum));
    placed.add(job.toBuilder().queue(queues.toArray(String[]::new)).build());
  }

  private List<SiteRule> metBy(JobSpec job, List<String> queues) {
    JobFacts facts = JobFacts.of(job.resources(), queues, job.qos());
    return rules.stream().filter(rule -> facts.meet(rule.when())).toList();
  }
}
