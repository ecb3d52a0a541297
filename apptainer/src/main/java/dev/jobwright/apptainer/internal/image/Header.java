package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.Stage;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where a stage's first files come from.
 *
 * @param from empty for {@code scratch}
 */
record Header(String bootstrap, Optional<String> from) {
  static final Header SCRATCH = new Header("scratch", Optional.empty());

  private static final Pattern TRANSPORT = Pattern.compile("^[a-z-]+:(//)?");
  private static final Set<String> OCI =
      Set.of("docker", "docker-archive", "docker-daemon", "oci", "oci-archive");
  private static final Set<String> APPTAINERS_OWN = Set.of("library", "oras", "shub");

  /** The header for a stage's base, which follows {@code --build-arg} where it can. */
  static Header of(Stage stage, List<ImagePlan.Argument> args, Report report) {
    if (stage.onStage() || stage.base().equals("scratch")) {
      warnIfVariable(stage, report);
      return SCRATCH;
    }
    Header fixed = of(stage.field(), stage.base(), report);
    StringBuilder written = new StringBuilder();
    for (WordPart part : Words.parts(stage.from())) {
      boolean follows =
          args.stream()
              .anyMatch(
                  arg ->
                      arg.name().equals(part.value())
                          && DefinitionSyntax.fitsLine(arg.value())
                          && (!arg.value().isEmpty() || part.fallback() == null)
                          && !arg.value().contains("://"));
      if (part.kind() != WordPart.Kind.TEXT && !follows) {
        warnIfVariable(stage, report);
        return fixed;
      }
      written.append(
          part.kind() == WordPart.Kind.TEXT ? part.value() : "{{ " + part.value() + " }}");
    }
    String from = written.toString().replaceFirst("^docker://", "");
    String name = fixed.from().orElse("");
    String prefix = stage.base().substring(0, stage.base().length() - name.length());
    if (!from.startsWith(prefix)) {
      warnIfVariable(stage, report);
      return fixed;
    }
    return new Header(fixed.bootstrap(), Optional.of(from.substring(prefix.length())));
  }

  /** The header for an image in a registry or in a file. */
  static Header of(String field, String image, Report report) {
    if (image.contains("#") || image.endsWith("\\") || !DefinitionSyntax.fitsLine(image)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a definition's header cannot hold " + Report.quote(image),
          "rename the image");
    }
    ImageReference reference;
    try {
      reference = ImageReference.parse(image);
    } catch (RefusedException e) {
      // The plan has said so of a base, unless a build argument is to complete its name.
      return new Header("docker", Optional.of(image));
    }
    if (reference.isPath()) {
      return new Header("localimage", Optional.of(image));
    }
    if (reference.transport().isEmpty()) {
      refuseIfLocal(field, reference, report);
      return new Header("docker", Optional.of(image));
    }
    String transport = reference.transport().get();
    if (!OCI.contains(transport) && !APPTAINERS_OWN.contains(transport)) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "Apptainer cannot build on " + Report.quote(image),
          "name a registry's image, a .sif file, a sandbox or docker-archive:PATH");
    }
    return new Header(transport, Optional.of(TRANSPORT.matcher(image).replaceFirst("")));
  }

  /** Whether the base may have scripts of its own in /.singularity.d. */
  boolean isApptainers() {
    return bootstrap.equals("localimage") || APPTAINERS_OWN.contains(bootstrap);
  }

  private static void warnIfVariable(Stage stage, Report report) {
    if (stage.from().asText().isEmpty()) {
      report.warning(
          CoreCode.IGNORED,
          stage.field(),
          "--build-arg cannot change this base, which stays " + Report.quote(stage.base()),
          "to build on another, change the argument's default and render again");
    }
  }

  private static void refuseIfLocal(String field, ImageReference image, Report report) {
    if (image.registry().equals(Optional.of("localhost")) && image.port().isEmpty()) {
      report.error(
          ContainerCode.LOCAL_IMAGE,
          field,
          "Apptainer cannot read Podman's images, such as " + image,
          "run \"podman save -o base.tar "
              + image
              + "\" in the build's folder, and write docker-archive:base.tar");
    }
  }
}
