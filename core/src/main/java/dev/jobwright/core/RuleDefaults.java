package dev.jobwright.core;

import dev.jobwright.core.internal.model.JobFacts;
import dev.jobwright.core.internal.spi.SiteRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a job the defaults of the rules that it meets, and then the site's own. */
final class RuleDefaults {
  private RuleDefaults() {}

  static boolean anyIn(Site site) {
    return site.defaults().isPresent()
        || site.rules().stream().anyMatch(rule -> rule.defaults().isPresent());
  }

  static JobSpec apply(JobSpec given, Site site) {
    List<SiteRule> left = new ArrayList<>(site.rules());
    left.removeIf(rule -> rule.defaults().isEmpty());
    JobSpec job = given;
    // One rule's defaults may make the job meet another, and a second call must change nothing.
    while (true) {
      JobSpec whole = withOwnDefaults(job, site);
      if (left.isEmpty()) {
        return whole;
      }
      JobFacts facts = SiteRules.factsOf(whole, site);
      Optional<SiteRule> met = left.stream().filter(rule -> facts.meet(rule.when())).findFirst();
      if (met.isEmpty()) {
        return whole;
      }
      left.remove(met.get());
      job = SiteDefaults.apply(job, met.get().defaults().orElseThrow(), site);
      if (whole.queues().isEmpty()
          && whole.resources().gpus().isPresent()
          && !met.get().when().queues().isEmpty()) {
        // The job now carries this queue's options, so no other may be chosen for its GPUs.
        JobSpec.Builder queue = JobSpec.builder("defaults").queue(facts.queues().get(0));
        job = SiteDefaults.apply(job, queue.build(), site);
      }
    }
  }

  private static JobSpec withOwnDefaults(JobSpec job, Site site) {
    return site.defaults().isEmpty() ? job : SiteDefaults.apply(job, site.defaults().get(), site);
  }
}
