package dev.jobwright.podman.internal.image;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.Stage;
import java.util.List;
import java.util.Optional;

/**
 * One finished stage of a Dockerfile.
 *
 * @param base the word after {@code FROM}, encoded
 * @param baseIsImage false for an earlier stage and for {@code scratch}
 * @param name empty for the last stage, which is the image itself
 * @param groups the instructions, encoded, in groups that belong together
 */
record EncodedStage(
    String base,
    boolean baseIsImage,
    Optional<String> platform,
    Optional<String> name,
    List<List<String>> groups) {
  static EncodedStage of(Stage stage, Report report) {
    boolean baseIsImage = !stage.onStage() && !stage.base().equals("scratch");
    if (baseIsImage && isFile(stage.base())) {
      report.error(
          CoreCode.UNSUPPORTED,
          stage.field(),
          "a Dockerfile builds on a named image, and " + Report.quote(stage.base()) + " is none",
          "load it with \"podman load\" or \"podman pull\", and give the name that it then has");
    }
    if (stage.base().equals("scratch") && stage.name().isEmpty() && stage.platform().isPresent()) {
      report.warning(
          CoreCode.IGNORED,
          "platform",
          "Docker marks an image from scratch with the builder's platform",
          "build with Podman, or give Docker --platform=" + stage.platform().get());
    }
    String base = new DockerfileSyntax(report).word(stage.field(), stage.from());
    InstructionLines lines = new InstructionLines(report);
    return new EncodedStage(
        base.replace("\"", "").replaceFirst("^docker://", ""),
        baseIsImage,
        stage.platform(),
        stage.name(),
        stage.groups().stream()
            .map(group -> group.stream().flatMap(step -> lines.of(step).stream()).toList())
            .toList());
  }

  private static boolean isFile(String base) {
    try {
      return ImageReference.parse(base).repository().isEmpty();
    } catch (RefusedException reportedByThePlan) {
      return false;
    }
  }
}
