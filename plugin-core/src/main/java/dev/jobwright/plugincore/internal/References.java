package dev.jobwright.plugincore.internal;

import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;

/**
 * What job and site files read beside themselves. It is found by reading them, so it is exact: a
 * build pays for no value that is not used, and Gradle can tell when a result is out of date.
 */
public final class References {
  private static final String PARAMS = "params.";
  private static final String PROJECT = "project.";

  private final Function<String, Optional<String>> parameters;
  private final ProjectValues project;
  private final Map<String, String> projectValues = new TreeMap<>();
  private final List<Path> files = new ArrayList<>();
  private boolean complete = true;

  private References(Function<String, Optional<String>> parameters, ProjectValues project) {
    this.parameters = parameters;
    this.project = project;
  }

  /** Reads every file. Mistakes are left for the rendering to report. */
  static References of(
      JobFiles jobFiles, Function<String, Optional<String>> parameters, ProjectValues project)
      throws IOException {
    References found = new References(parameters, project);
    jobFiles.sites().forEach(site -> found.read(site, Kind.SITE));
    jobFiles.sources().forEach(source -> found.read(source, Kind.JOB));
    return found;
  }

  /**
   * Whether a file may read the class path, told before the build knows its parameters or values.
   */
  public static boolean mayReadClassPath(JobFiles jobFiles) throws IOException {
    Optional<String> anyText = Optional.of("x");
    References found = of(jobFiles, name -> anyText, name -> anyText);
    return !found.complete || found.projectValues.containsKey(ProjectValues.CLASS_PATH);
  }

  /** The project's values that are read and have a text, by their names. */
  Map<String, String> projectValues() {
    return Collections.unmodifiableMap(projectValues);
  }

  /**
   * Changes if any value or file that is read does, sheets of rows included. It holds digests and
   * no paths, so it is the same in another directory.
   */
  public List<String> fingerprint() {
    List<String> digests = new ArrayList<>();
    projectValues.forEach((name, text) -> digests.add(name + "=" + digest(text)));
    for (Path file : files) {
      try {
        digests.add(digest(TextFiles.read(file)));
      } catch (RefusedException e) {
        digests.add("unreadable");
      }
    }
    return digests;
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  private void read(Path file, Kind expected) {
    Reading reading = Reading.of(file.toString(), Optional.of(file), this::valueOf);
    try {
      Document.parse(reading, TextFiles.read(file), expected);
    } catch (RefusedException e) {
      // The rendering will stop at the same place, and say why.
      complete = false;
    }
    files.add(file);
    files.addAll(reading.otherFiles());
  }

  private Optional<String> valueOf(String name) {
    if (name.startsWith(PROJECT)) {
      return Optional.ofNullable(
          projectValues.computeIfAbsent(
              name.substring(PROJECT.length()), key -> project.get(key).orElse(null)));
    }
    return name.startsWith(PARAMS)
        ? parameters.apply(name.substring(PARAMS.length()))
        : Optional.empty();
  }
}
