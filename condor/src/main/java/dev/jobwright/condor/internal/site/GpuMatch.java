package dev.jobwright.condor.internal.site;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuModel;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuFit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The clauses that choose GPUs of a model, a vendor, a size and a capability. */
public final class GpuMatch {
  /** No attribute names the vendor, so it is inferred from the device's name. */
  private static final Map<GpuRequest.Vendor, String> VENDOR_NAMES =
      Map.of(
          GpuRequest.Vendor.AMD, "AMD|Radeon|Instinct|gfx",
          GpuRequest.Vendor.NVIDIA, "NVIDIA|Tesla|GeForce|Quadro|TITAN");

  private final GpuRequest request;
  private final Site site;
  private final GpuCatalog catalog;

  public GpuMatch(GpuRequest request, Site site, Report report) {
    this.request = request;
    this.site = site;
    this.catalog = GpuCatalog.at(site);
    request.model().ifPresent(model -> report.text("gpus.model", model));
    GpuFit.checkRequest("", request, site, report);
  }

  /** Whether the clause on the model would accept a device of this name. */
  boolean acceptsDevice(String name) {
    return request
        .model()
        .map(
            model -> Pattern.compile(pattern(model), Pattern.CASE_INSENSITIVE).matcher(name).find())
        .orElse(true);
  }

  /** The clauses on each GPU's properties, whose names begin with this prefix. */
  public Optional<ClassAdExpr> properties(String prefix) {
    List<ClassAdExpr> clauses = new ArrayList<>();
    ClassAdExpr deviceName = ClassAdExpr.attribute(prefix + "DeviceName");
    request
        .model()
        .ifPresent(model -> clauses.add(ClassAdSyntax.matches(deviceName, pattern(model))));
    request
        .vendor()
        .filter(vendor -> maker().isEmpty())
        .map(vendor -> ClassAdSyntax.matches(deviceName, pattern(vendor)))
        .ifPresent(clauses::add);
    request
        .minMemory()
        .map(memory -> ClassAdExpr.of(memory.toMebibytes()))
        .map(ClassAdExpr.attribute(prefix + "GlobalMemoryMb")::isAtLeast)
        .ifPresent(clauses::add);
    request.minCapability().stream()
        .mapToObj(ClassAdExpr::of)
        .map(ClassAdExpr.attribute(prefix + "Capability")::isAtLeast)
        .forEach(clauses::add);
    return clauses.stream().reduce(ClassAdExpr::and);
  }

  /** What a node must satisfy, as {@code condor_status} reads it. */
  public ClassAdExpr node() {
    ClassAdExpr enough =
        ClassAdExpr.attribute("TotalGPUs").isAtLeast(ClassAdExpr.of(request.count()));
    return properties("GPUs_").map(enough::and).orElse(enough);
  }

  private Optional<GpuRequest.Vendor> maker() {
    return request.model().flatMap(catalog::vendorOf);
  }

  private String pattern(GpuRequest.Vendor vendor) {
    StringJoiner names = new StringJoiner("|").add(VENDOR_NAMES.get(vendor));
    site.extension(GpuCatalog.class).stream()
        .flatMap(own -> own.models().stream())
        .filter(model -> model.vendor() == vendor)
        .forEach(model -> names.add(pattern(model.name())));
    return names.toString();
  }

  /** The model under each of its names. */
  private String pattern(String model) {
    Optional<GpuModel> known = catalog.find(model);
    Map<String, String> names = new LinkedHashMap<>();
    Stream.of(
            Stream.of(known.map(GpuModel::name).orElse(model)),
            known.stream().flatMap(found -> found.advertisedAs().stream()),
            Stream.ofNullable(site.gpuAliases().get(model.toLowerCase(Locale.ROOT))))
        .flatMap(name -> name)
        .forEach(name -> names.putIfAbsent(name.toLowerCase(Locale.ROOT), distinct(name)));
    return String.join("|", names.values());
  }

  /** Keeps an A10 from matching an A100, and an H200 from matching a GH200. */
  private String distinct(String name) {
    boolean endsAnother = false;
    boolean beginsAnother = false;
    if (catalog.find(name).isPresent()) {
      String wanted = name.toLowerCase(Locale.ROOT);
      for (GpuModel model : catalog.models()) {
        String other = model.name().toLowerCase(Locale.ROOT);
        int start = other.indexOf(wanted);
        int end = start + wanted.length();
        endsAnother |= start > 0;
        beginsAnother |= start >= 0 && end < other.length() && Character.isDigit(other.charAt(end));
      }
    }
    return (endsAnother ? "(?<![a-z])" : "")
        + ClassAdSyntax.patternFor(name)
        + (beginsAnother ? "(?![0-9])" : "");
  }
}
