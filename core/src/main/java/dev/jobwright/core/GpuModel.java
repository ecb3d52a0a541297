package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Arrays;
import java.util.List;

/** A kind of GPU: its name, its vendor, and the other names under which nodes advertise it. */
@AutoValue
public abstract class GpuModel {
  GpuModel() {}

  /** The name that jobs use, such as {@code MI50}. */
  public abstract String name();

  /** The vendor. */
  public abstract GpuRequest.Vendor vendor();

  /** What a node may advertise in place of the name, such as {@code gfx906}. */
  public abstract List<String> advertisedAs();

  /** A model that is advertised under its name, or under any of these others. */
  public static GpuModel of(String name, GpuRequest.Vendor vendor, String... advertisedAs) {
    return new AutoValue_GpuModel(
        Require.notBlank("gpuCatalog.name", name),
        vendor,
        Arrays.stream(advertisedAs)
            .map(other -> Require.notBlank("gpuCatalog.advertisedAs", other))
            .toList());
  }
}
