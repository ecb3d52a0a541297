package dev.jobwright.cli.internal.build;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.StageStep;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.podman.Podman;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A build by Podman, podman-hpc or Docker, into the engine's own store. */
record DockerfileBuild(
    Engine engine, ImageSpec image, ImagePlan plan, Site site, BuildRequest request, String tag)
    implements ImageBuild {
  @Override
  public Artifacts render(Templates templates) {
    return Dockerfile.at(site).withTemplates(templates).render(image);
  }

  @Override
  public List<Diagnostic> warnings(Artifacts recipe) {
    List<String> kept = healthChecks();
    return recipe.warnings().stream()
        .filter(found -> found.severity() != Severity.NOTE || !kept.contains(found.field()))
        .toList();
  }

  @Override
  public CommandLine line(Path recipe) {
    List<String> options = new ArrayList<>(List.of("--file=" + recipe));
    if (engine != Engine.DOCKER && !healthChecks().isEmpty()) {
      // Podman's default format has no place for a health check.
      options.add("--format=docker");
    }
    request.arguments().forEach((name, value) -> options.add("--build-arg=" + name + "=" + value));
    request.secrets().forEach((id, file) -> options.add("--secret=id=" + id + ",src=" + file));
    options.addAll(request.options());
    return lines().build(tag, request.context().toString(), options.toArray(String[]::new));
  }

  @Override
  public List<CommandLine> laterLines() {
    return engine == Engine.PODMAN_HPC ? List.of(lines().migrate(finish())) : List.of();
  }

  private Podman lines() {
    Podman podman = Podman.at(site);
    return switch (engine) {
      case DOCKER -> podman.asDocker();
      case PODMAN_HPC -> podman.asPodmanHpc();
      default -> podman;
    };
  }

  @Override
  public Path directory() {
    return Path.of("").toAbsolutePath();
  }

  @Override
  public String finish() {
    return engine != Engine.DOCKER && ImageReference.parse(tag).isShortName()
        ? "localhost/" + tag
        : tag;
  }

  private List<String> healthChecks() {
    return plan.stages().stream()
        .flatMap(stage -> stage.groups().stream())
        .flatMap(List::stream)
        .filter(
            step ->
                step instanceof StageStep.Plain plain && plain.instruction() instanceof HealthCheck)
        .map(StageStep::field)
        .toList();
  }
}
