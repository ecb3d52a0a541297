package dev.jobwright.core.internal.classpath;

import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.util.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A jar of a class path.
 *
 * @param name made of its content
 * @param file empty if it was staged from another machine, and is known only by its name
 */
public record Jar(String name, Optional<Path> file) {
  static Jar of(Path file) throws IOException {
    return new Jar(Sha256.of(file).substring(0, StagedJars.DIGITS) + ".jar", Optional.of(file));
  }

  /** This jar, or the same one with a file if this has none. */
  public Jar orWithFile(Jar same) {
    return file.isPresent() ? this : same;
  }

  /** Copies it under its name. That fails if a build has rewritten it since it was read. */
  public void copyInto(Path folder) throws IOException {
    Path copy = folder.resolve(name);
    // Files.copy would pass on the permissions of a file that only its owner may read.
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(file.orElseThrow(), out);
    }
    if (!of(copy).name.equals(name)) {
      throw new IOException(file.orElseThrow() + " has changed during the submission");
    }
  }
}
