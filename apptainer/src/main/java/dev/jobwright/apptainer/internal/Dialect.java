package dev.jobwright.apptainer.internal;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.util.Spelling;
import java.util.Optional;

/** What Apptainer and SingularityCE spell differently. */
public enum Dialect {
  APPTAINER,
  SINGULARITY;

  static Dialect of(ContainerSpec.Engine engine) {
    return engine == ContainerSpec.Engine.SINGULARITY ? SINGULARITY : APPTAINER;
  }

  /** For a command line: the container's own engine, or else the site's. */
  public static Dialect of(Optional<ContainerSpec.Engine> own, Site site) {
    return own.or(() -> site.extension(ContainerSite.class).flatMap(ContainerSite::engine))
        .map(Dialect::of)
        .orElse(APPTAINER);
  }

  public String program() {
    return Spelling.of(name());
  }

  /** The variable of the node through which the engine sets this one in the container. */
  String passing(String variable) {
    return name() + "ENV_" + variable;
  }
}
