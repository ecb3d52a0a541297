package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Artifacts;
import java.io.IOException;
import java.nio.file.Path;

/** The result of one file, site and target, and its folder below the output directory. */
public record Output(Path folder, Artifacts artifacts) {
  /** Writes the files that are not up to date. */
  public void writeBelow(Path root) throws IOException {
    artifacts.writeTo(root.resolve(folder));
  }
}
