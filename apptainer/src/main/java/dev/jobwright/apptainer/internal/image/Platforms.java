package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A definition names no platform. {@code apptainer build --arch} chooses one for all stages. */
final class Platforms {
  /** What {@code uname -m} may print, where that is not the architecture's name. */
  private static final Map<String, String> MACHINES =
      Map.of(
          "amd64",
          "x86_64",
          "arm64",
          "aarch64",
          "386",
          "i686 x86_64",
          "arm",
          "armv6l armv7l armv8l aarch64");

  private Platforms() {}

  /** The option of {@code apptainer build} for the stages' platform, if they name one. */
  static Optional<String> architecture(List<Stage> stages, Report report) {
    Optional<String> first = Optional.empty();
    for (Stage stage : stages) {
      if (stage.platform().isEmpty()) {
        continue;
      }
      String field = stage.field().replaceFirst("from$", "platform");
      String own = architecture(stage.platform().get());
      if (first.isEmpty()) {
        first = Optional.of(own);
        report.note(
            CoreCode.NOT_ENFORCED,
            field,
            "a definition cannot choose its platform, so it only checks it",
            "on a machine of another kind, build with --arch " + own);
      } else if (!first.get().equals(own)) {
        report.error(
            CoreCode.UNSUPPORTED,
            field,
            "Apptainer builds all stages for one platform, and an earlier one names " + first.get(),
            "build that stage as an image of its own, and copy from that");
      }
    }
    return first;
  }

  /** The command that fails in a stage of another platform. */
  static String check(String platform, Script post) {
    String name = architecture(platform);
    return post.function("require_arch") + " " + name + " " + MACHINES.getOrDefault(name, name);
  }

  private static String architecture(String platform) {
    return platform.split("/", -1)[1];
  }
}
