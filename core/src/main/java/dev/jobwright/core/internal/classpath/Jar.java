package dev.jobwright.core.internal.classpath;

import dev.jobwright.core.internal.model.StagedJars;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A jar of a class path.
 *
 * @param name made of its content
 * @param file empty if it was staged from another machine, and is known only by its name
 */
public record Jar(String name, Optional<Path> file) {
  static Jar of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      String digits = HexFormat.of().formatHex(digest.digest()).substring(0, StagedJars.DIGITS);
      return new Jar(digits + ".jar", Optional.of(file));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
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
