package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.site.GpuFit;
import dev.jobwright.core.internal.site.QueueFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps a job to GPUs that meet its request. Grid Engine itself only counts them. */
final class GpuModels {
  private GpuModels() {}

  /** Adds the site's options for a suitable model, and gives the request its vendor if known. */
  static GpuRequest select(
      GpuRequest asked, List<QueueFit> queues, Site site, OptionList options, Report report) {
    GpuFit fit = new GpuFit(asked, site);
    Map<String, String> selectors = Extensions.of(site).gpuModels();
    List<NodeGpus> possible = queues.stream().flatMap(QueueFit::gpus).toList();
    if (possible.isEmpty()) {
      possible = selectors.keySet().stream().map(GpuModels::ofModel).toList();
    }
    if (asked.model().isPresent() || !possible.stream().allMatch(fit::allows)) {
      Optional<NodeGpus> chosen =
          possible.stream()
              .filter(gpus -> fit.allows(gpus) && selectors.containsKey(gpus.model().orElse("")))
              .filter(gpus -> hasRoom(queues, gpus))
              .findFirst();
      if (chosen.isPresent()) {
        String model = chosen.get().model().orElseThrow();
        options.addText("gpus.model", selectors.getOrDefault(model, ""));
        possible = List.of(chosen.get());
        if (asked.model().isEmpty()) {
          report.note(
              SiteCode.SITE_CHOICE,
              "gpus",
              "asks for the GPU model " + model + ", which " + site.name() + " has",
              "set gpus.model to choose another");
        }
      }
    }
    if (!report.hasErrors()) {
      warnOfUnverified(asked, fit, possible, report);
    }
    List<Optional<GpuRequest.Vendor>> vendors =
        possible.stream().map(fit::vendorOf).distinct().toList();
    return vendors.size() == 1 && asked.vendor().isEmpty()
        ? vendors.get(0).map(asked::withVendor).orElse(asked)
        : asked;
  }

  private static boolean hasRoom(List<QueueFit> queues, NodeGpus gpus) {
    return queues.isEmpty()
        || queues.stream().anyMatch(queue -> !queue.hasKnownNodes() || queue.fits(gpus::equals));
  }

  private static NodeGpus ofModel(String model) {
    return NodeGpus.builder().model(model).build();
  }

  private static void warnOfUnverified(
      GpuRequest asked, GpuFit fit, List<NodeGpus> possible, Report report) {
    List<String> fields = new ArrayList<>();
    for (NodeGpus gpus : possible.isEmpty() ? List.of(NodeGpus.builder().build()) : possible) {
      if (asked.model().isEmpty()) {
        fields.addAll(fit.unverifiedFields(gpus));
      } else if (gpus.model().isEmpty() || !fit.allows(gpus)) {
        fields.add("model");
      }
    }
    for (String field : fields.stream().distinct().toList()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "gpus." + field,
          "Grid Engine only counts GPUs, and not all that the job may get are known to meet this",
          "name a queue that has only such GPUs, or give the site nodes and gridengine.gpuModels");
    }
  }
}
