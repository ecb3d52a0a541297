package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stage's base image, followed through earlier stages.
 *
 * @param declared the package manager that the user named
 * @param field where the user can name one
 */
record BaseImage(String name, Optional<PackageManager> declared, String field) {
  private static final String RED_HAT =
      "fedora|centos|rocky(linux)?|almalinux|ubi|rhel|oraclelinux|amazonlinux";

  /** The microdnf of release 7 lacks the options that are used here. */
  private static final Pattern NONE =
      names(
          "scratch|busybox|alpine|archlinux|opensuse|suse|distroless|wolfi|(ubi|rhel)7.*-minimal|("
              + RED_HAT
              + ")(?![a-z]).*-micro");

  private static final Pattern YUM =
      Pattern.compile(
          "(?<![a-z])((centos|ubi|rhel|oraclelinux)[:-]?[5-7]|amazonlinux[:-]?([12]|201\\d))(?!\\d)");
  private static final Pattern MICRODNF =
      names("(" + RED_HAT + ")(?![a-z]).*[-:]minimal|oraclelinux.*-slim");
  private static final Pattern DNF = names(RED_HAT);
  private static final Pattern APT =
      names("debian|ubuntu|bullseye|bookworm|trixie|focal|jammy|noble");

  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?:(debian|ubuntu|fedora)|rockylinux|almalinux|centos|ubi|rhel)[:-]?(\\d{1,2})(?!\\d)");
  private static final Map<String, String> CODE_NAMES =
      Map.of(
          "bullseye",
          "debian11",
          "bookworm",
          "debian12",
          "trixie",
          "debian13",
          "focal",
          "ubuntu20",
          "jammy",
          "ubuntu22",
          "noble",
          "ubuntu24");

  /** The package manager. If the name does not show the distribution, it is apt, with a warning. */
  PackageManager packageManager(Report report) {
    Optional<PackageManager> named = named();
    if (declared.isPresent()) {
      if (declared.get() == PackageManager.DNF) {
        named.filter(BaseImage::replacesDnf).ifPresent(other -> warnOfNoDnf(other, report));
      }
      return declared.get();
    }
    if (shows(NONE)) {
      report.error(
          ImageCode.PACKAGE_MANAGER,
          field,
          "packages are needed, but by its name " + Report.quote(name) + " has neither apt nor dnf",
          "install them in a \"run\" step, choose another base, or set packageManager");
    } else if (named.isEmpty()) {
      report.warning(
          ImageCode.PACKAGE_MANAGER,
          field,
          "the name " + Report.quote(name) + " does not tell the distribution, so apt is assumed",
          "set packageManager to apt, dnf, microdnf or yum");
    }
    return named.orElse(PackageManager.APT);
  }

  /** The package manager whose package names and paths hold here: apt or dnf. */
  PackageManager family(Report report) {
    PackageManager manager = packageManager(report);
    return replacesDnf(manager) ? PackageManager.DNF : manager;
  }

  boolean isMinimal() {
    return known().equals(Optional.of(PackageManager.MICRODNF));
  }

  /** The package manager, if the user or the name tells it. */
  Optional<PackageManager> known() {
    return declared.or(this::named);
  }

  /**
   * The distribution and release, if the name shows them. Red Hat and its rebuilds count as one.
   */
  Optional<String> release() {
    String lower = name.toLowerCase(Locale.ROOT);
    Matcher numbered = NUMBERED.matcher(lower);
    if (numbered.find()) {
      return Optional.of(Objects.requireNonNullElse(numbered.group(1), "el") + numbered.group(2));
    }
    return CODE_NAMES.keySet().stream()
        .filter(lower::contains)
        .sorted()
        .findFirst()
        .map(CODE_NAMES::get);
  }

  /** The same base, with another's package manager if nothing tells its own. */
  BaseImage like(BaseImage other) {
    return known().isPresent() || shows(NONE) ? this : new BaseImage(name, other.known(), field);
  }

  private Optional<PackageManager> named() {
    if (shows(YUM)) {
      return Optional.of(PackageManager.YUM);
    }
    if (shows(MICRODNF)) {
      return Optional.of(PackageManager.MICRODNF);
    }
    if (shows(DNF)) {
      return Optional.of(PackageManager.DNF);
    }
    return shows(APT) ? Optional.of(PackageManager.APT) : Optional.empty();
  }

  /** A registry's host says nothing about what it serves. */
  private boolean shows(Pattern pattern) {
    return pattern
        .matcher(name.replaceFirst("^[^/]*[.:][^/]*/", "").toLowerCase(Locale.ROOT))
        .find();
  }

  private void warnOfNoDnf(PackageManager other, Report report) {
    String program = Spelling.of(other.name());
    report.warning(
        ImageCode.PACKAGE_MANAGER,
        field,
        "by its name " + Report.quote(name) + " has " + program + ", not dnf",
        "remove packageManager, or set it to " + program);
  }

  private static boolean replacesDnf(PackageManager manager) {
    return manager == PackageManager.MICRODNF || manager == PackageManager.YUM;
  }

  private static Pattern names(String alternatives) {
    return Pattern.compile("(?<![a-z])(" + alternatives + ")(?![a-z])");
  }
}
