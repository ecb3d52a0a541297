package dev.jobwright.plugincore.internal;

import java.util.Optional;

/** What files may read as {@code ${project.NAME}}. Only names that a file reads are asked for. */
@FunctionalInterface
public interface ProjectValues {
  /** The name of the run-time class path, which may cost a download or a compilation. */
  String CLASS_PATH = "runtimeClassPath";

  /** What the names of the build's own properties begin with. */
  String PROPERTIES = "properties.";

  Optional<String> get(String name);
}
