package dev.jobwright.podman.internal.image;

import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.report.Report;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A stage's base image, followed through earlier stages.
 *
 * @param declared the package manager that the user named
 * @param field where the user can name one
 */
record BaseImage(String name, Optional<PackageManager> declared, String field) {
  private static final Pattern NEITHER =
      names(
          "scratch|busybox|alpine|archlinux|opensuse|suse|distroless|wolfi|ubi\\d*-m(inimal|icro)");
  private static final Pattern DNF =
      names("fedora|centos|rocky(linux)?|almalinux|ubi|rhel|oraclelinux|amazonlinux");
  private static final Pattern APT =
      names("debian|ubuntu|bullseye|bookworm|trixie|focal|jammy|noble");

  /** The package manager. If the name does not show the distribution, it is apt, with a warning. */
  PackageManager packageManager(Report report) {
    if (declared.isPresent()) {
      return declared.get();
    }
    // A registry's host says nothing about what it serves.
    String telling = name.replaceFirst("^[^/]*[.:][^/]*/", "").toLowerCase(Locale.ROOT);
    if (NEITHER.matcher(telling).find()) {
      report.error(
          ImageCode.PACKAGE_MANAGER,
          field,
          "packages are needed, but by its name " + Report.quote(name) + " has neither apt nor dnf",
          "install them in a \"run\" step, choose another base, or set packageManager");
    } else if (DNF.matcher(telling).find()) {
      return PackageManager.DNF;
    } else if (!APT.matcher(telling).find()) {
      report.warning(
          ImageCode.PACKAGE_MANAGER,
          field,
          "the name " + Report.quote(name) + " does not tell the distribution, so apt is assumed",
          "set packageManager to apt or dnf");
    }
    return PackageManager.APT;
  }

  private static Pattern names(String alternatives) {
    return Pattern.compile("(?<![a-z])(" + alternatives + ")(?![a-z])");
  }
}
