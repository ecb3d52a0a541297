package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * System packages, installed in one layer without those they merely recommend, and with the package
 * manager's caches removed.
 *
 * <pre>{@code
 * Packages.of("gcc", "make").with(APT, "libhwloc-dev").with(DNF, "hwloc-devel")
 * }</pre>
 */
@AutoValue
public abstract non-sealed class Packages implements Instruction {
  Packages() {}

  /** The packages that have the same name everywhere. */
  public abstract List<String> names();

  abstract Map<PackageManager, List<String>> particular();

  /** The further packages for this package manager alone. */
  public final List<String> names(PackageManager manager) {
    Objects.requireNonNull(manager, "manager");
    return particular().getOrDefault(manager, List.of());
  }

  /**
   * These packages, whichever the package manager. A name may pin a version, as {@code gcc=4:12*}.
   */
  public static Packages of(String... names) {
    return new AutoValue_Packages(checked(names), Map.of());
  }

  /**
   * The same packages, and these where the image has this package manager. Those for {@code DNF}
   * also go to {@code MICRODNF} and {@code YUM}.
   */
  public final Packages with(PackageManager manager, String... names) {
    Objects.requireNonNull(manager, "manager");
    List<String> all = Copies.plusAll(names(manager), checked(names));
    return all.isEmpty()
        ? this
        : new AutoValue_Packages(names(), Copies.plus(particular(), manager, all));
  }

  private static List<String> checked(String[] names) {
    return NameFormat.PACKAGE.checkAll("packages", names);
  }
}
