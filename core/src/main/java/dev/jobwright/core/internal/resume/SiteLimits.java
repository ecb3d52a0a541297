package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks a job that grows against the site of its run. If that states no limits, those of the
 * client's site count, or else those that the scheduler tells: it might take a job that can never
 * start. Not thread-safe.
 */
final class SiteLimits implements Function<JobSpec, List<Diagnostic>> {
  private final JobSubmitter client;
  private final Site site;
  private final Templates templates;
  private @Nullable List<JobSubmitter> judges;

  SiteLimits(JobSubmitter client, Site site, Templates templates) {
    this.client = client;
    this.site = site;
    this.templates = templates;
  }

  @Override
  public List<Diagnostic> apply(JobSpec job) {
    if (judges == null) {
      judges = new ArrayList<>(List.of(client.with(site, templates)));
      if (!hasLimits(site)) {
        Optional<Site> other =
            Optional.of(client.site()).filter(SiteLimits::hasLimits).or(this::probe);
        if (other.isPresent()) {
          judges.add(client.with(other.get(), templates));
        }
      }
    }
    return judges.stream().flatMap(judge -> judge.check(job).stream()).toList();
  }

  /** Where users may not ask, the submit program is the only judge. */
  private Optional<Site> probe() {
    try {
      return client.probe();
    } catch (SchedulerException e) {
      return Optional.empty();
    }
  }

  private static boolean hasLimits(Site site) {
    return !site.queues().isEmpty() || !site.nodeGroups().isEmpty() || !site.rules().isEmpty();
  }
}
