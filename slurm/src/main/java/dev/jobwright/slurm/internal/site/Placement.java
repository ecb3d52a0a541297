package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.site.NodeFit;
import dev.jobwright.core.internal.site.UnmetRequirement;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the queue and the GPU type of one component, or reports why it could never start. */
final class Placement {
  private static final int MOST_SUGGESTED = 3;

  private final ComponentRequest request;
  private final Site site;
  private final Report report;
  private final Optional<GpuChoice> gpus;
  private final Predicate<NodeGpus> usable;
  private final List<QueueFit> all;

  private Placement(ComponentRequest request, Site site, Report report) {
    this.request = request;
    this.site = site;
    this.report = report;
    this.gpus = request.resources().gpus().map(asked -> new GpuChoice(asked, site));
    this.usable = kind -> gpus.map(choice -> choice.allows(kind)).orElse(true);
    Stream<NodeFit> places =
        site.queues().isEmpty()
            ? Stream.of(NodeFit.anywhere(site))
            : site.queues().stream().map(queue -> NodeFit.in(limitsOf(queue), site));
    this.all = places.map(nodes -> new QueueFit(request, nodes, site)).toList();
  }

  /** The component with what the site fills in. */
  static ComponentRequest place(ComponentRequest request, Site site, Report report) {
    return new SiteNames(site, report).check(request)
        ? new Placement(request, site, report).place()
        : unplaced(request, site, report);
  }

  /** The component as it is, where the site cannot tell which nodes it gets. */
  static ComponentRequest unplaced(ComponentRequest request, Site site, Report report) {
    request
        .resources()
        .gpus()
        .ifPresent(gpus -> new GpuChoice(gpus, site).resolve(List.of(), request.prefix(), report));
    return request;
  }

  /** The nodes that a placed component could get; empty if they are not known. */
  static Set<NodeGroup> suitableNodes(ComponentRequest request, Site site) {
    Placement placement = new Placement(request, site, new Report());
    List<String> named = request.queueNames();
    List<QueueFit> queues =
        placement.where(
            queue -> named.isEmpty() ? queue.isDefault() : named.contains(queue.name()));
    return queues.size() < named.size() || !queues.stream().allMatch(QueueFit::hasKnownNodes)
        ? Set.of()
        : queues.stream()
            .flatMap(queue -> queue.suitable(placement.usable))
            .collect(Collectors.toSet());
  }

  private ComponentRequest place() {
    List<String> named = request.queueNames();
    if (site.queues().isEmpty()) {
      return settleIn(all, request);
    } else if (!named.isEmpty()) {
      return placeAmong(where(queue -> named.contains(queue.name())));
    }
    if (request.asksForGpus() && !request.isPlacedByName()) {
      Optional<QueueFit> chosen =
          open().filter(this::hasGpus).filter(queue -> queue.fits(usable)).findFirst();
      if (chosen.isPresent()) {
        return settleIn(List.of(chosen.get()), withQueue(chosen.get().queue()));
      }
    }
    List<QueueFit> defaults = where(SiteQueue::isDefault);
    if (site.partial() && (defaults.isEmpty() || request.asksForGpus())) {
      return unplaced(request, site, report);
    }
    if (request.isPlacedByName() || defaults.isEmpty()) {
      return settleIn(all, request);
    }
    boolean usualHasGpus = hasGpus(defaults.get(0)) || !defaults.get(0).hasKnownNodes();
    return settleIn(gpus.isEmpty() || usualHasGpus ? defaults : withGpusOr(defaults), request);
  }

  /**
   * A queue that can never take the job is left out of a list. Beside one that can, it makes {@code
   * sbatch --test-only} fail, and {@code sbatch} too under {@code EnforcePartLimits=ALL}.
   */
  private ComponentRequest placeAmong(List<QueueFit> named) {
    List<QueueFit> fitting = named.stream().filter(queue -> queue.fits(usable)).toList();
    if (fitting.isEmpty() || request.queues().isEmpty()) {
      return settleIn(named, request);
    }
    List<String> kept = new ArrayList<>(request.queueNames());
    for (QueueFit queue : named) {
      if (!fitting.contains(queue)) {
        kept.removeIf(queue.queue().name()::equals);
        report.note(
            SiteCode.SITE_CHOICE,
            request.prefix() + "queue",
            "the queue "
                + queue.queue().name()
                + " is left out, since there the job "
                + queue.unmet(usable).get(0).message(),
            "remove it from the list");
      }
    }
    return settleIn(fitting, request.withQueues(kept));
  }

  private boolean hasGpus(QueueFit queue) {
    return queue.gpus().anyMatch(usable);
  }

  private List<QueueFit> withGpusOr(List<QueueFit> defaults) {
    List<QueueFit> with = open().filter(this::hasGpus).toList();
    return with.isEmpty() ? defaults : with;
  }

  private ComponentRequest withQueue(SiteQueue queue) {
    if (!queue.isDefault()) {
      report.note(
          SiteCode.SITE_CHOICE,
          request.prefix() + "queue",
          "goes to the queue " + queue.name() + ", which has its GPUs",
          "set queue to choose another");
    }
    return request.withQueues(List.of(queue.name()));
  }

  /** Slurm starts a job in whichever of its queues can take it. */
  private ComponentRequest settleIn(List<QueueFit> queues, ComponentRequest placed) {
    if (queues.stream().noneMatch(queue -> queue.fits(usable))) {
      refuse(queues);
      return placed;
    }
    return gpus.map(choice -> choice.resolve(queues, request.prefix(), report))
        .map(request -> placed.withResources(placed.resources().toBuilder().gpus(request).build()))
        .orElse(placed);
  }

  private void refuse(List<QueueFit> queues) {
    QueueFit nearest =
        Collections.min(queues, Comparator.comparing(queue -> queue.unmet(usable).size()));
    String others =
        open()
            .filter(queue -> queue.hasKnownNodes() && queue.fits(usable))
            .limit(MOST_SUGGESTED)
            .map(queue -> queue.queue().name())
            .collect(Collectors.joining(" or "));
    String place = site.queues().isEmpty() ? "" : "in the queue " + nearest.queue().name() + ", ";
    for (UnmetRequirement unmet : nearest.unmet(usable)) {
      new UnmetRequirement(
              unmet.field(),
              place + "the job " + unmet.message(),
              unmet.remedy() + (others.isEmpty() ? "" : "; or use the queue " + others))
          .report(request.prefix(), report);
    }
  }

  /** The queues that may be chosen or suggested, the default first. */
  private Stream<QueueFit> open() {
    return all.stream()
        .filter(fit -> fit.queue().isDefault() || !fit.queue().onlyByName())
        .sorted(
            Comparator.comparing((QueueFit fit) -> !fit.queue().isDefault())
                .thenComparing(fit -> !fit.queue().qos().isEmpty() && request.qos().isEmpty()));
  }

  private List<QueueFit> where(Predicate<SiteQueue> wanted) {
    return all.stream().filter(fit -> wanted.test(fit.queue())).toList();
  }

  /** A QOS may lift a partition's limits of time and nodes. */
  private SiteQueue limitsOf(SiteQueue queue) {
    SlurmSite slurm = SlurmExtensions.site(site);
    if (request
        .qos()
        .or(slurm::defaultQos)
        .filter(qos -> SiteNames.anyListed(qos, slurm.qosAboveLimits()))
        .isEmpty()) {
      return queue;
    }
    SiteQueue.Builder lifted =
        SiteQueue.builder(queue.name())
            .isDefault(queue.isDefault())
            .onlyByName(queue.onlyByName())
            .nodes(queue.nodes().toArray(String[]::new))
            .qos(queue.qos());
    queue.maxCpusPerNode().ifPresent(lifted::maxCpusPerNode);
    queue.maxMemoryPerNode().ifPresent(lifted::maxMemoryPerNode);
    queue.maxMemoryPerCpu().ifPresent(lifted::maxMemoryPerCpu);
    return lifted.build();
  }
}
