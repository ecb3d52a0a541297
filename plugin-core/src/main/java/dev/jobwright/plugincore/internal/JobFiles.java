package dev.jobwright.plugincore.internal;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The files that a build names.
 *
 * @param directory holds job, image and workflow files, at any depth
 */
public record JobFiles(Path directory, List<Path> sites) {
  /** The directory's default, below the project's. */
  public static final String DEFAULT_DIRECTORY = "src/main/jobs";

  public JobFiles {
    sites = List.copyOf(sites);
  }

  /** The files to render. Hidden files and schemas belong to editors, and are skipped. */
  List<Path> sources() throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.(ya?ml|json)"))
          .filter(file -> !file.getFileName().toString().endsWith(".schema.json"))
          .sorted()
          .toList();
    }
  }
}
