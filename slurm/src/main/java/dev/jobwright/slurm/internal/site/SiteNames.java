package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.UnmetRequirement;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.Constraint;
import dev.jobwright.slurm.internal.option.GresItem;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses names that the site does not have: queues, accounts, QOS, features and licences. */
final class SiteNames {
  private static final int MOST_LISTED = 12;

  private final Site site;
  private final SlurmSite slurm;
  private final Report report;

  SiteNames(Site site, Report report) {
    this.site = site;
    this.slurm = SlurmExtensions.site(site);
    this.report = report;
  }

  /** Slurm reads accounts and QOS in any letter case, and takes a list of QOS. */
  static boolean anyListed(String names, List<String> listed) {
    return Stream.of(names.split(",", -1))
        .anyMatch(name -> listed.stream().anyMatch(name::equalsIgnoreCase));
  }

  void checkJob(JobSpec job) {
    SlurmOptions options = SlurmExtensions.options(job);
    ComponentRequest.either(job.account(), "account", options, "account")
        .ifPresent(account -> inAnyCase(account, "account", slurm.accounts()));
    ComponentRequest.either(job.qos(), "qos", options, "qos")
        .ifPresent(qos -> inAnyCase(qos, "QOS", slurm.qos()));
  }

  /** Whether the site knows the component's queues and features, which further checks need. */
  boolean check(ComponentRequest request) {
    ComponentRequest.nativeOption(request.options(), "licenses")
        .ifPresent(licenses -> checkLicenses(request.prefix(), licenses));
    List<String> queues = site.queues().stream().map(SiteQueue::name).toList();
    boolean known = true;
    for (String name : request.queueNames()) {
      if (!queues.isEmpty() && !queues.contains(name)) {
        unknown(
            request.prefix() + request.partition().orElseThrow().field(), "queue", name, queues);
        known = false;
      }
    }
    return request.constraint().map(asked -> checkFeatures(request.prefix(), asked)).orElse(true)
        && known;
  }

  private boolean checkFeatures(String prefix, Constraint constraint) {
    if (site.partial()
        || site.nodeGroups().isEmpty()
        || site.queues().stream().anyMatch(queue -> queue.nodes().isEmpty())) {
      return true;
    }
    List<String> features =
        site.nodeGroups().stream().flatMap(group -> group.features().stream()).distinct().toList();
    List<String> missing =
        constraint.features().stream().filter(name -> !features.contains(name)).toList();
    missing.forEach(name -> unknown(prefix + constraint.field(), "feature", name, features));
    return missing.isEmpty();
  }

  private void checkLicenses(String prefix, RenderedOption option) {
    // Newer Slurm accepts alternatives (a|b), of which one is enough; they are not checked.
    if (slurm.licenses().isEmpty() || ComponentRequest.text(option).contains("|")) {
      return;
    }
    for (GresItem asked : GresItem.list(ComponentRequest.text(option))) {
      Integer total = slurm.licenses().get(asked.name());
      if (total == null) {
        // The name of a remote licence may be given without its server.
        if (slurm.licenses().keySet().stream().noneMatch(n -> n.startsWith(asked.name() + "@"))) {
          unknown(prefix + option.field(), "licence", asked.name(), slurm.licenses().keySet());
        }
      } else if (asked.count() > total) {
        new UnmetRequirement(
                option.field(),
                "asks for "
                    + asked.count()
                    + " licences of "
                    + asked.name()
                    + "; the most is "
                    + total,
                "ask for " + total)
            .report(prefix, report);
      }
    }
  }

  private void inAnyCase(RenderedOption option, String kind, List<String> listed) {
    if (!listed.isEmpty() && !anyListed(ComponentRequest.text(option), listed)) {
      unknown(option.field(), kind, ComponentRequest.text(option), listed);
    }
  }

  private void unknown(String field, String kind, String name, Collection<String> known) {
    if (site.partial()) {
      return;
    }
    String some =
        known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
            + (known.size() > MOST_LISTED ? ", ..." : "");
    report.error(
        CoreCode.SITE_LIMIT,
        field,
        site.name() + " has no " + kind + " " + Report.quote(name),
        Spelling.nearest(name, known)
            .map(near -> "did you mean " + near + "?")
            .orElse(known.isEmpty() ? "leave it out" : "use one of " + some));
  }
}
