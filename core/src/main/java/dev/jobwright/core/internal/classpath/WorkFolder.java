package dev.jobwright.core.internal.classpath;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary folder for one submission. It is made at its first use. */
public final class WorkFolder implements AutoCloseable {
  private @Nullable Path root;
  private int used;

  /** A path in it that nothing has yet. */
  public Path newPath() throws IOException {
    if (root == null) {
      root = Files.createTempDirectory("jobwright-jars");
    }
    return root.resolve(Integer.toString(used++));
  }

  @Override
  public void close() {
    if (root == null) {
      return;
    }
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // A temporary file that is left does not make the submission fail.
    }
  }
}
