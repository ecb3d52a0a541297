package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.Optional;

/** Chooses a container's engine among the providers. */
public final class Engines {
  // Loaded at the first use, since most jobs have no container.
  private static final class Providers {
    static final List<ContainerProvider> ALL = Services.load(ContainerProvider.class);
  }

  private Engines() {}

  public static List<ContainerProvider> providers() {
    return Providers.ALL;
  }

  /** The container's own engine, or else the site's, or else the one that claims the image. */
  public static ContainerSpec.Engine of(ContainerSpec spec, Site site) {
    if (spec.engine().isPresent()) {
      return spec.engine().get();
    }
    ImageReference image = Images.atSite(spec, site).image();
    Optional<ContainerSpec.Engine> ofSite =
        site.extension(ContainerSite.class).flatMap(ContainerSite::engine);
    if (ofSite.isPresent()
        && provider(ofSite.get()).filter(provider -> provider.leavesToOthers(image)).isEmpty()) {
      return ofSite.get();
    }
    for (ContainerProvider provider : providers()) {
      Optional<ContainerSpec.Engine> claimed = provider.claims(image);
      if (claimed.isPresent()) {
        return claimed.get();
      }
    }
    // The module that would claim it is absent, and the error has to name it.
    return image.isPath() || Images.needsApptainer(image)
        ? ContainerSpec.Engine.APPTAINER
        : ContainerSpec.Engine.PODMAN;
  }

  /** Empty if the engine's module is absent. */
  public static Optional<ContainerProvider> provider(ContainerSpec.Engine engine) {
    return providers().stream().filter(provider -> provider.runs(engine)).findFirst();
  }

  /** The engine's provider. If its module is absent, reports an error that names the module. */
  public static Optional<ContainerProvider> require(
      ContainerSpec.Engine engine, String field, Report report) {
    return Services.orReport(provider(engine), module(engine), field, report);
  }

  /** Whether the step has a container that a {@link LauncherPlugin} starts. */
  public static boolean isLauncherPlugin(StepContext step) {
    return !step.platform().providesContainer()
        && step.container()
            .flatMap(spec -> provider(of(spec, step.site())))
            .filter(LauncherPlugin.class::isInstance)
            .isPresent();
  }

  /** The module that holds the engine's provider. */
  private static String module(ContainerSpec.Engine engine) {
    return switch (engine) {
      case APPTAINER, SINGULARITY -> "apptainer";
      case DOCKER, PODMAN, PODMAN_HPC -> "podman";
      case PYXIS -> "slurm";
    };
  }
}
