package dev.jobwright.core.internal.site;

import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuModel;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks a request for GPUs against those that a site's nodes have. */
public final class GpuFit {
  private static final Pattern SLICE = Pattern.compile("(?i)\\dg\\.\\d+gb");

  private final GpuRequest request;
  private final Site site;
  private final GpuCatalog catalog;

  public GpuFit(GpuRequest request, Site site) {
    this.request = request;
    this.site = site;
    this.catalog = GpuCatalog.at(site);
  }

  /** Reports a request that no GPU could meet. The prefix is empty or ends in a dot. */
  public static void checkRequest(String prefix, GpuRequest request, Site site, Report report) {
    if (request.vendor().isEmpty() && request.minCapability().isEmpty()) {
      return;
    }
    GpuCatalog catalog = GpuCatalog.at(site);
    Optional<GpuRequest.Vendor> vendor = request.model().flatMap(catalog::vendorOf);
    if (vendor.isPresent() && !request.vendor().orElse(vendor.get()).equals(vendor.get())) {
      report.error(
          CoreCode.CONFLICT,
          prefix + "gpus.vendor",
          Report.quote(request.model().orElseThrow()) + " is made by " + vendor.get(),
          "leave the vendor out, or correct the model");
    }
    if (request.minCapability().isPresent()
        && catalog.vendorOf(request).equals(Optional.of(GpuRequest.Vendor.AMD))) {
      report.error(
          CoreCode.CONFLICT,
          prefix + "gpus.minCapability",
          "only NVIDIA's GPUs have a CUDA compute capability",
          "leave it out, or ask for another GPU");
    }
  }

  /** Whether these GPUs may meet the request. A property that is unknown counts as meeting it. */
  public boolean allows(NodeGpus gpus) {
    return request.model().map(model -> isModel(model, gpus)).orElse(true) && allowsAnyModel(gpus);
  }

  /** Like {@link #allows}, but ignores the request's model. */
  public boolean allowsAnyModel(NodeGpus gpus) {
    Optional<GpuRequest.Vendor> wanted =
        request.minCapability().isPresent()
            ? Optional.of(GpuRequest.Vendor.NVIDIA)
            : request.vendor();
    return (wanted.isEmpty() || vendorOf(gpus).isEmpty() || vendorOf(gpus).equals(wanted))
        && gpus.memory().map(Memory::bytes).orElse(Long.MAX_VALUE)
            >= request.minMemory().map(Memory::bytes).orElse(0L)
        && gpus.capability().orElse(Double.MAX_VALUE) >= request.minCapability().orElse(0);
  }

  /** The fields of the request, other than the model, that these GPUs are not known to meet. */
  public List<String> unverifiedFields(NodeGpus gpus) {
    boolean allowed = allowsAnyModel(gpus);
    List<String> fields = new ArrayList<>();
    if (request.vendor().isPresent() && !vendorOf(gpus).equals(request.vendor())) {
      fields.add("vendor");
    }
    if (request.minMemory().isPresent() && (!allowed || gpus.memory().isEmpty())) {
      fields.add("minMemory");
    }
    if (request.minCapability().isPresent() && (!allowed || gpus.capability().isEmpty())) {
      fields.add("minCapability");
    }
    return fields;
  }

  public Optional<GpuRequest.Vendor> vendorOf(NodeGpus gpus) {
    return gpus.vendor().or(() -> gpus.model().flatMap(catalog::vendorOf));
  }

  /** Whether this is a part of a GPU, as NVIDIA's MIG names them: {@code a100_1g.5gb}. */
  public static boolean isSlice(NodeGpus gpus) {
    return SLICE.matcher(gpus.model().orElse("")).find();
  }

  /**
   * What a job would call a model: L40S for "NVIDIA L40S". A name without blanks, such as a Slurm
   * type, is unchanged.
   */
  String shortName(String model) {
    return Stream.of(model.split("[ -]", -1))
        .filter(word -> model.contains(" ") && catalog.find(word).isPresent())
        .findFirst()
        .orElse(model);
  }

  /** The request in words, such as {@code V100} or {@code AMD GPUs with 40G}. */
  String describe() {
    return request
            .model()
            .orElseGet(() -> request.vendor().map(vendor -> vendor + " ").orElse("") + "GPUs")
        + request.minMemory().map(memory -> " with " + memory).orElse("")
        + (request.minCapability().isPresent()
            ? " of capability " + request.minCapability().getAsDouble()
            : "");
  }

  private boolean isModel(String model, NodeGpus gpus) {
    if (gpus.model().isEmpty()) {
      Optional<GpuRequest.Vendor> vendor = catalog.vendorOf(model);
      return site.partial()
          && (vendor.isEmpty() || gpus.vendor().isEmpty() || vendor.equals(gpus.vendor()));
    }
    String local = site.gpuAliases().getOrDefault(model.toLowerCase(Locale.ROOT), model);
    List<String> names =
        Copies.plus(catalog.find(local).map(GpuModel::advertisedAs).orElse(List.of()), local);
    String has = gpus.model().get();
    return names.stream().anyMatch(name -> holdsWords(has, name))
        || catalog.find(has).map(GpuModel::advertisedAs).orElse(List.of()).stream()
            .anyMatch(local::equalsIgnoreCase);
  }

  /** V100 is in "Tesla V100-PCIE-32GB", but L4 is not in "NVIDIA L40S". */
  private static boolean holdsWords(String longName, String name) {
    return Spelling.folded(longName).equals(Spelling.folded(name))
        || words(longName).contains(words(name));
  }

  private static String words(String name) {
    return (" " + name + " ").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ");
  }
}
