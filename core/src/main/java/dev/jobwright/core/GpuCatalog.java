package dev.jobwright.core;

import static dev.jobwright.core.GpuRequest.Vendor.AMD;
import static dev.jobwright.core.GpuRequest.Vendor.NVIDIA;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows the vendor of each GPU model, and how nodes advertise it. A site's own catalogue, added
 * with {@code Site.Builder.with}, is searched before the standard one.
 *
 * <pre>{@code
 * site.with(GpuCatalog.of(GpuModel.of("W7900", Vendor.AMD, "gfx1100")))
 * }</pre>
 */
@AutoValue
public abstract class GpuCatalog implements Site.Extension {
  private static final Pattern AMD_NAME =
      Pattern.compile("(?i)(?<![a-z])(amd|radeon|instinct|gfx\\d|mi\\d\\d)");
  private static final Pattern NVIDIA_NAME =
      Pattern.compile("(?i)(?<![a-z])(nvidia|tesla|geforce|quadro|titan|rtx|gtx)");
  private static final GpuCatalog STANDARD = standardModels();

  GpuCatalog() {}

  /** The models, in the order in which they are searched. */
  public abstract List<GpuModel> models();

  /** The common data-centre GPUs of AMD and NVIDIA. */
  public static GpuCatalog standard() {
    return STANDARD;
  }

  /** A catalogue of only these models. */
  public static GpuCatalog of(GpuModel... models) {
    return new AutoValue_GpuCatalog(List.of(models));
  }

  /** The site's own models, then the standard ones. */
  public static GpuCatalog at(Site site) {
    return site.extension(GpuCatalog.class)
        .<GpuCatalog>map(
            own -> new AutoValue_GpuCatalog(Copies.plusAll(own.models(), STANDARD.models())))
        .orElse(STANDARD);
  }

  /** The model of this name. Letter case, blanks, hyphens and underscores do not count. */
  public final Optional<GpuModel> find(String name) {
    String wanted = Spelling.folded(name);
    return models().stream()
        .filter(model -> Spelling.folded(model.name()).equals(wanted))
        .findFirst();
  }

  /**
   * The vendor of the GPU of this name, which may be a long one such as {@code Tesla
   * V100-PCIE-32GB} or {@code a100_80gb}.
   */
  public final Optional<GpuRequest.Vendor> vendorOf(String name) {
    return find(name)
        .or(() -> models().stream().filter(model -> isAdvertised(model, name)).findFirst())
        .map(GpuModel::vendor)
        .or(() -> AMD_NAME.matcher(name).find() ? Optional.of(AMD) : Optional.empty())
        .or(() -> NVIDIA_NAME.matcher(name).find() ? Optional.of(NVIDIA) : Optional.empty())
        .or(
            () ->
                Pattern.compile("[^A-Za-z0-9]+")
                    .splitAsStream(name)
                    .flatMap(word -> find(word).stream())
                    .map(GpuModel::vendor)
                    .findFirst());
  }

  /** The vendor that a request names, or that follows from its model or CUDA capability. */
  public final Optional<GpuRequest.Vendor> vendorOf(GpuRequest request) {
    return request
        .vendor()
        .or(() -> request.model().flatMap(this::vendorOf))
        .or(() -> request.minCapability().isPresent() ? Optional.of(NVIDIA) : Optional.empty());
  }

  private static boolean isAdvertised(GpuModel model, String name) {
    return model.advertisedAs().stream().anyMatch(name::equalsIgnoreCase);
  }

  private static GpuCatalog standardModels() {
    List<GpuModel> models = new ArrayList<>();
    // Through OpenCL, AMD's GPUs report the name of their instruction set.
    addAmd(models, "gfx900", "MI25");
    addAmd(models, "gfx906", "MI50", "MI60");
    addAmd(models, "gfx908", "MI100");
    addAmd(models, "gfx90a", "MI210", "MI250", "MI250X");
    addAmd(models, "gfx942", "MI300A", "MI300X", "MI325X");
    addAmd(models, "gfx950", "MI350X", "MI355X");
    Stream.of(
            "K40", "K80", "P4", "P40", "P100", "V100", "V100S", "T4", "A2", "A10", "A10G", "A16",
            "A30", "A40", "A100", "A800", "A1000", "A2000", "A4000", "T400", "P4000", "A5000",
            "A6000", "L4", "L40", "L40S", "H100", "H200", "H800", "GH200", "B200", "B300", "GB200")
        .forEach(name -> models.add(GpuModel.of(name, NVIDIA)));
    return new AutoValue_GpuCatalog(List.copyOf(models));
  }

  private static void addAmd(List<GpuModel> models, String instructionSet, String... names) {
    for (String name : names) {
      models.add(GpuModel.of(name, AMD, instructionSet));
    }
  }
}
