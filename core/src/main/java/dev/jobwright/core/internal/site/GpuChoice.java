package dev.jobwright.core.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns a request for GPUs into what a scheduler can enforce: one type, or any GPU of the queue.
 */
public final class GpuChoice {
  private final GpuRequest request;
  private final Site site;
  private final GpuFit match;
  private final Optional<String> exactType;

  public GpuChoice(GpuRequest request, Site site) {
    this.request = request;
    this.site = site;
    this.match = new GpuFit(request, site);
    this.exactType =
        request
            .model()
            .map(model -> type(model, site))
            .filter(type -> isMapped() || types(site).anyMatch(type::equals));
  }

  /** The site's type for a model. Schedulers mind its case, but jobs may use any case. */
  public static String type(String model, Site site) {
    String local = site.gpuAliases().getOrDefault(model.toLowerCase(Locale.ROOT), model);
    return site.nodeGroups().isEmpty() || types(site).anyMatch(local::equals)
        ? local
        : types(site).filter(local::equalsIgnoreCase).findFirst().orElse(local);
  }

  /** Whether these GPUs meet the request. A MIG slice does not count as its GPU's model. */
  public boolean allows(NodeGpus gpus) {
    if (exactType.isPresent() && gpus.model().isPresent()) {
      return gpus.model().equals(exactType) && match.allowsAnyModel(gpus);
    }
    return match.allows(gpus) && (request.model().isEmpty() || !GpuFit.isSlice(gpus));
  }

  /** Fills in a type that selects suitable GPUs in these queues, and their vendor. */
  public GpuRequest resolve(List<QueueFit> queues) {
    return withTypeAndVendor(queues, typeFor(queues));
  }

  /** Does the same, and reports the chosen type and what the site cannot confirm. */
  public GpuRequest resolve(String scheduler, List<QueueFit> queues, String prefix, Report report) {
    Optional<String> type = typeFor(queues);
    if (type.isPresent() && exactType.isEmpty()) {
      report.note(
          SiteCode.SITE_CHOICE,
          prefix + "gpus",
          "asks for the GPU type " + type.get() + ", which " + site.name() + " has",
          "set gpus.model to choose another");
    }
    // If the site lists no nodes, the scheduler's module gives the warning.
    if (request.model().isEmpty() && !site.nodeGroups().isEmpty()) {
      warnOfUnverified(scheduler, offered(queues, type), queues, prefix, report);
    }
    return withTypeAndVendor(queues, type);
  }

  private GpuRequest withTypeAndVendor(List<QueueFit> queues, Optional<String> type) {
    GpuRequest resolved =
        exactType.isEmpty() ? type.map(request::withModel).orElse(request) : request;
    // Containers need the vendor, to pass the right devices in.
    List<Optional<GpuRequest.Vendor>> vendors =
        offered(queues, type).stream().map(match::vendorOf).distinct().toList();
    return vendors.size() == 1 && request.vendor().isEmpty() && areKnown(queues)
        ? vendors.get(0).map(resolved::withVendor).orElse(resolved)
        : resolved;
  }

  private Optional<String> typeFor(List<QueueFit> queues) {
    List<NodeGpus> offered = offered(queues, Optional.empty());
    return needsType(offered) ? choose(queues, offered) : exactType;
  }

  /** The GPUs in these queues that have this type, or all of them if there is no type. */
  private static List<NodeGpus> offered(List<QueueFit> queues, Optional<String> type) {
    return queues.stream()
        .flatMap(QueueFit::gpus)
        .filter(gpus -> type.isEmpty() || gpus.model().equals(type))
        .toList();
  }

  private boolean needsType(List<NodeGpus> offered) {
    if (request.model().isPresent()) {
      return exactType.isEmpty();
    }
    boolean someAreBetterVerified =
        offered.stream().map(gpus -> match.unverifiedFields(gpus).size()).distinct().count() > 1;
    return someAreBetterVerified
        || !offered.stream().allMatch(this::allows)
        || site.required().contains(Site.Requirement.GPU_MODEL);
  }

  private Optional<String> choose(List<QueueFit> queues, List<NodeGpus> offered) {
    List<String> types =
        offered.stream()
            .filter(this::allows)
            .sorted(
                Comparator.comparing((NodeGpus gpus) -> match.unverifiedFields(gpus).size())
                    .thenComparing(GpuFit::isSlice))
            .flatMap(gpus -> gpus.model().stream())
            .distinct()
            .toList();
    return types.stream()
        .filter(
            type ->
                queues.stream()
                    .anyMatch(
                        queue ->
                            queue.fits(
                                gpus -> allows(gpus) && gpus.model().equals(Optional.of(type)))))
        .findFirst();
  }

  private void warnOfUnverified(
      String scheduler,
      List<NodeGpus> possible,
      List<QueueFit> queues,
      String prefix,
      Report report) {
    Stream.concat(
            possible.stream(),
            possible.isEmpty() || !areKnown(queues)
                ? Stream.of(NodeGpus.builder().build())
                : Stream.empty())
        .flatMap(gpus -> match.unverifiedFields(gpus).stream())
        .distinct()
        .forEach(
            field ->
                report.warning(
                    CoreCode.NOT_ENFORCED,
                    prefix + "gpus." + field,
                    scheduler
                        + " cannot choose GPUs by "
                        + field
                        + ", and not all that the job may get are known to meet it",
                    "name a model, or describe the GPUs in the site's nodes"));
  }

  private static boolean areKnown(List<QueueFit> queues) {
    return queues.stream().allMatch(QueueFit::hasKnownNodes);
  }

  private boolean isMapped() {
    return site.gpuAliases().containsKey(request.model().orElse("").toLowerCase(Locale.ROOT));
  }

  private static Stream<String> types(Site site) {
    return site.nodeGroups().stream()
        .flatMap(group -> group.gpus().stream())
        .flatMap(gpus -> gpus.model().stream());
  }
}
