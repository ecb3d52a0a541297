package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuChoice;
import dev.jobwright.core.internal.site.QueueChoice;
import dev.jobwright.core.internal.site.QueueFit;
import java.util.List;
import java.util.Optional;

/** Finds the queue and the GPU type of one component, or reports why it could never start. */
final class Placement {
  private final ComponentRequest request;
  private final Site site;
  private final Report report;
  private final QueueChoice queues;

  private Placement(ComponentRequest request, long jobs, Site site, Report report) {
    this.request = request;
    this.site = site;
    this.report = report;
    this.queues = new PartitionRules(request, site, jobs).queues();
  }

  /** The component with its queue and GPU type filled in from the site. */
  static ComponentRequest place(ComponentRequest request, long jobs, Site site, Report report) {
    Placement placement = new Placement(request, jobs, site, report);
    return new SiteNames(site, report).check(request) ? placement.place() : placement.byRules();
  }

  /** For a component whose nodes cannot be known: gives the warnings, and changes nothing. */
  static ComponentRequest unplaced(ComponentRequest request, Site site, Report report) {
    request
        .resources()
        .gpus()
        .ifPresent(
            gpus ->
                new GpuChoice(gpus, site).resolve("Slurm", List.of(), request.prefix(), report));
    return request;
  }

  private ComponentRequest byRules() {
    queues.checkRules(request.queueNames(), report);
    return unplaced(request, site, report);
  }

  private ComponentRequest place() {
    if (site.queues().isEmpty()) {
      return placeIn(queues.all(), request);
    } else if (!request.queueNames().isEmpty()) {
      ComponentRequest kept = withoutUnfitQueues();
      return placeIn(queues.named(kept.queueNames()), kept);
    }
    if (request.asksForGpus() && !request.isPlacedByName()) {
      Optional<String> chosen = queues.chooseForGpus(report);
      if (chosen.isPresent()) {
        List<String> names = List.of(chosen.get());
        return placeIn(queues.named(names), request.withQueues(names));
      }
    }
    List<QueueFit> defaults = queues.defaults();
    if (site.partial() && (defaults.isEmpty() || request.asksForGpus())) {
      return byRules();
    }
    if (request.isPlacedByName() || defaults.isEmpty()) {
      return placeIn(queues.all(), request);
    }
    return placeIn(
        request.resources().gpus().isEmpty() ? defaults : queues.defaultsOrThoseWithGpus(),
        request);
  }

  /**
   * One queue in a list that can never take the job makes {@code sbatch --test-only} fail, and
   * {@code sbatch} too under {@code EnforcePartLimits=ALL}. A native option is left as it is.
   */
  private ComponentRequest withoutUnfitQueues() {
    return request.queues().isEmpty()
        ? request
        : request.withQueues(queues.withoutUnfit(request.queueNames(), report));
  }

  /** Slurm starts a job in whichever of its queues can take it. */
  private ComponentRequest placeIn(List<QueueFit> candidates, ComponentRequest placed) {
    if (!queues.checkAnyFits(candidates, report)) {
      return placed;
    }
    return placed
        .resources()
        .gpus()
        .map(
            gpus ->
                new GpuChoice(gpus, site).resolve("Slurm", candidates, request.prefix(), report))
        .map(gpus -> placed.withResources(placed.resources().toBuilder().gpus(gpus).build()))
        .orElse(placed);
  }
}
