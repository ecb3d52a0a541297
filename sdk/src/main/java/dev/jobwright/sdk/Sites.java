package dev.jobwright.sdk;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.format.ShippedSites;
import dev.jobwright.sdk.internal.yaml.FileCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds sites by name. Immutable and thread-safe.
 *
 * <pre>{@code
 * Scheduler scheduler = Schedulers.at(Sites.create().find("lab"));
 * }</pre>
 */
public final class Sites {
  private static final List<String> SUFFIXES = List.of(".yaml", ".yml", ".json", "");

  private final Path folder;
  private final SpecFiles files;

  private Sites(Path folder, SpecFiles files) {
    this.folder = Objects.requireNonNull(folder, "folder");
    this.files = Objects.requireNonNull(files, "files");
  }

  /** The user's sites, in {@code ${XDG_CONFIG_HOME:-~/.config}/jobwright/sites}. */
  public static Sites create() {
    Path config =
        directoryIn("XDG_CONFIG_HOME")
            .orElseGet(
                () ->
                    directoryIn("HOME")
                        .orElseGet(() -> Path.of(System.getProperty("user.home")))
                        .resolve(".config"));
    return in(config.resolve("jobwright").resolve("sites"));
  }

  /** The sites in this folder, which need not exist. */
  public static Sites in(Path folder) {
    return new Sites(folder, SpecFiles.create());
  }

  /** The same sites, read with this reader and its parameters. */
  public Sites withFiles(SpecFiles files) {
    return new Sites(folder, files);
  }

  /**
   * Reads the first that exists: the file with this path; NAME.yaml, NAME.yml, NAME.json or NAME in
   * the folder; the profile of this name that ships with Jobwright.
   *
   * @throws RefusedException if there is none, or if it has a mistake
   */
  public Site find(String nameOrFile) {
    return fileOf(nameOrFile)
        .map(files::readSite)
        .or(() -> profile(nameOrFile))
        .orElseThrow(() -> unknown(nameOrFile));
  }

  /** The file that {@link #find} would read. A path with a folder in it need not exist. */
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
        .filter(Sites::isFile)
        .findFirst();
  }

  /** The names of the sites in the folder, sorted. */
  public List<String> names() {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(Sites::isFile)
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

  /** The names of the sites that ship with Jobwright, sorted. */
  public static List<String> shipped() {
    return ShippedSites.NAMES;
  }

  private Optional<Site> profile(String name) {
    return ShippedSites.text(name).map(text -> files.parseSite(ShippedSites.fileName(name), text));
  }

  private RefusedException unknown(String name) {
    List<String> names = Copies.plusAll(names(), shipped()).stream().distinct().toList();
    return FileCode.UNREADABLE_FILE.refusal(
        name,
        0,
        "there is no such file, and no site of this name in " + folder + " or in Jobwright",
        Spelling.nearest(name.replaceFirst("\\.(ya?ml|json)$", ""), names)
            .map(near -> "did you mean " + near + "?")
            .orElse(
                "use one of "
                    + String.join(", ", names)
                    + "; or save the output of \"jobwright site probe\" there as NAME.yaml"));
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
