package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Where generated files go. */
public final class OutputDirectory {
  private final Path root;
  private final Map<String, Object> writtenInThisBuild;

  /**
   * A directory that need not exist yet.
   *
   * @param writtenInThisBuild the text of each path, shared by all who may write here in one build
   */
  public OutputDirectory(Path root, Map<String, Object> writtenInThisBuild) {
    this.root = root.toAbsolutePath().normalize();
    this.writtenInThisBuild = writtenInThisBuild;
  }

  /** Writes the files that are not up to date, and returns the paths of all. */
  public List<String> write(List<Output> outputs) throws IOException {
    Set<String> written = new TreeSet<>();
    for (Output output : outputs) {
      for (Artifact file : output.artifacts().files()) {
        String path = root.resolve(output.folder()).resolve(file.name()).toString();
        Object earlier = writtenInThisBuild.put(path, file.text());
        if (earlier != null && !earlier.equals(file.text())) {
          throw new BuildFailure(
              "An earlier execution wrote another "
                  + path
                  + ". Give each its own outputDirectory.");
        }
        written.add(path);
      }
    }
    for (Output output : outputs) {
      output.writeBelow(root);
    }
    return List.copyOf(written);
  }

  /** Removes what the listing names and this build has not written, and then updates it. */
  public void removeStale(Path listing, List<String> written) throws IOException {
    List<String> before = Files.exists(listing) ? Files.readAllLines(listing) : List.of();
    for (String file : before) {
      if (!writtenInThisBuild.containsKey(file) && Path.of(file).startsWith(root)) {
        Files.deleteIfExists(Path.of(file));
      }
    }
    if (!before.equals(written)) {
      Files.createDirectories(listing.toAbsolutePath().getParent());
      Files.write(listing, written);
    }
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
