package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuFit;
import dev.jobwright.core.internal.site.NodeCount;
import dev.jobwright.core.internal.site.QueueChoice;
import dev.jobwright.core.internal.site.QueueFit;
import dev.jobwright.core.internal.site.QueueRequest;
import dev.jobwright.core.internal.site.RequiredFields;
import dev.jobwright.core.internal.site.SiteNotice;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.gridengine.ResourceName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks a job against the site, and adds the options that ask for its resources there. */
public final class SiteFit {
  /** A job with a fixed number of nodes or none, and the vendor of its GPUs if the site tells. */
  public record Fitted(JobSpec job, Slots slots) {}

  private record Rules(JobSpec job, Site site) implements QueueChoice.Rules {
    @Override
    public SiteQueue effectiveLimits(SiteQueue queue) {
      return queue;
    }

    @Override
    public QueueRequest requestOf(SiteQueue queue) {
      return new QueueRequest(
          job.resources(),
          job.resources().timeLimit(),
          NativeRequests.ofNodes(job, site, queue),
          List.of());
    }

    @Override
    public boolean canUse(NodeGpus gpus) {
      return job.resources().gpus().map(asked -> new GpuFit(asked, site).allows(gpus)).orElse(true);
    }

    @Override
    public boolean namesQos() {
      return false;
    }
  }

  private SiteFit() {}

  public static Fitted fit(JobSpec given, Site site, OptionList options, Report report) {
    JobSpec job = withFixedNodes(given, site, report);
    SiteNotice.add(site, report);
    QueueLimit.check(job, site, report);
    job.resources().gpus().ifPresent(gpus -> GpuFit.checkRequest("", gpus, site, report));
    List<QueueFit> queues = queues(job, site, report);
    Slots slots = new SlotChoice(job, site, report).choose();
    slots
        .environment()
        .ifPresent(name -> options.add("resources", "pe", name, Integer.toString(slots.count())));
    new ResourceRequests(job, site, slots, options, report).add();
    Optional<GpuRequest> gpus =
        job.resources().gpus().map(asked -> GpuModels.select(asked, queues, site, options, report));
    return new Fitted(gpus.isPresent() ? job.toBuilder().gpus(gpus.get()).build() : job, slots);
  }

  /** Call it when all options are added, since a native one may give a field. */
  public static void checkRequired(JobSpec job, Site site, OptionList options, Report report) {
    RequiredFields.check(
        job,
        site,
        field ->
            switch (field) {
              case QUEUE -> options.directives().stream().anyMatch(one -> one.name().equals("q"));
              case ACCOUNT -> options.find("-P").or(() -> options.find("-A")).isPresent();
              case TIME -> options.find("-l h_rt").isPresent();
              case MEMORY -> asksFor(Extensions.of(site).memory(), options);
              case DISK -> asksFor(Extensions.of(site).disk(), options);
              default -> false;
            },
        report);
    options
        .find("-P")
        .flatMap(option -> option.value())
        .ifPresent(
            project ->
                checkListed(
                    options.fieldOf("-P").orElseThrow(),
                    "project",
                    project,
                    Extensions.of(site).projects(),
                    site,
                    report));
  }

  private static boolean asksFor(Optional<ResourceName> resource, OptionList options) {
    return resource.flatMap(known -> options.find("-l " + known.name())).isPresent();
  }

  /** A range of slots would not keep to whole nodes, and some amounts depend on their number. */
  private static JobSpec withFixedNodes(JobSpec job, Site site, Report report) {
    Resources asked = job.resources();
    boolean mayChoose =
        ResourceRequests.dependOnNodes(asked, site)
            && Extensions.of(job).parallelEnvironment().isEmpty();
    if (asked.maxNodes().isEmpty() && !mayChoose) {
      return job;
    }
    List<String> names =
        site.queues().isEmpty()
            ? List.of(site.name())
            : site.queues().stream().map(SiteQueue::name).toList();
    Set<NodeGroup> groups =
        new QueueChoice(site, new Rules(job, site), "")
            .suitableNodes(
                job.queues().isEmpty() || site.queues().isEmpty() ? names : job.queues());
    return job.toBuilder()
        .resources(NodeCount.fix(asked, groups, "Grid Engine", /* needsCount= */ true, report))
        .build();
  }

  /** The queues in which the job may run. One that names none runs in any that can take it. */
  private static List<QueueFit> queues(JobSpec job, Site site, Report report) {
    QueueChoice choice = new QueueChoice(site, new Rules(job, site), "");
    List<String> names = job.queues().stream().map(SiteFit::clusterQueue).toList();
    List<String> listed = site.queues().stream().map(SiteQueue::name).toList();
    names.forEach(name -> checkListed("queue", "queue", name, listed, site, report));
    if (!listed.isEmpty() && (names.isEmpty() ? site.partial() : !listed.containsAll(names))) {
      choice.checkRules(names, report);
      return List.of();
    }
    List<QueueFit> queues =
        names.isEmpty() || listed.isEmpty() ? choice.all() : choice.named(names);
    return choice.checkAnyFits(queues, report) ? queues : List.of();
  }

  /** Reports a name that the site's list lacks, unless that is empty or known to have gaps. */
  static void checkListed(
      String field, String kind, String name, List<String> listed, Site site, Report report) {
    if (!listed.isEmpty() && !listed.contains(name) && !site.partial() && !isPattern(name)) {
      report.error(
          CoreCode.SITE_LIMIT,
          field,
          site.name() + " has no " + kind + " " + Report.quote(name),
          Spelling.nearest(name, listed)
              .map(near -> "did you mean " + near + "?")
              .orElse("use one of " + String.join(", ", listed)));
    }
  }

  /** The queue in {@code queue@host}. */
  static String clusterQueue(String name) {
    return name.startsWith("@") ? "*" : name.split("@", 2)[0];
  }

  static boolean isPattern(String name) {
    return name.chars().anyMatch(c -> "*?[|!&".indexOf(c) >= 0);
  }
}
