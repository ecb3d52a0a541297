package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of site files, each named after its site. It need not exist. */
public record SiteFolder(Path folder) {
  private static final List<String> SUFFIXES = List.of(".yaml", ".yml", ".json", "");

  /** The user's folder, by the XDG specification. */
  public static SiteFolder ofUser() {
    Path config =
        directoryIn("XDG_CONFIG_HOME")
            .orElseGet(
                () ->
                    directoryIn("HOME")
                        .orElseGet(() -> Path.of(System.getProperty("user.home")))
                        .resolve(".config"));
    return new SiteFolder(config.resolve("jobwright").resolve("sites"));
  }

  /** The file of this name or path, if any. A path with a folder in it need not exist. */
  public Optional<Path> fileOf(String nameOrFile) {
    Path path;
    try {
      path = Path.of(Require.notBlank("site", nameOrFile));
    } catch (InvalidPathException e) {
      throw Require.invalid("site", Report.quote(nameOrFile) + " is not a path", "check the name");
    }
    if (path.isAbsolute() || path.getNameCount() > 1 || isFile(path)) {
      return Optional.of(path);
    }
    return SUFFIXES.stream()
        .map(suffix -> folder.resolve(path + suffix))
        .filter(SiteFolder::isFile)
        .findFirst();
  }

  /** The names of the sites in the folder, sorted. */
  public List<String> names() {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(SiteFolder::isFile)
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches("[^.]+|[^.].*\\.(ya?ml|json)"))
          .map(name -> name.replaceFirst("\\.(ya?ml|json)$", ""))
          .distinct()
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A pipe counts too, as in {@code --site /dev/stdin}. */
  private static boolean isFile(Path path) {
    return Files.exists(path) && !Files.isDirectory(path);
  }

  /** The XDG specification has an empty or relative value ignored. */
  private static Optional<Path> directoryIn(String variable) {
    return Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Path::isAbsolute);
  }
}
