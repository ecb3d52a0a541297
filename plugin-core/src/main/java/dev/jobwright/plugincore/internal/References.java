package dev.jobwright.plugincore.internal;

import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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

  private References(Function<String, Optional<String>> parameters, ProjectValues project) {
    this.parameters = parameters;
    this.project = project;
  }

  /** Reads every file. Mistakes are left for the rendering to report. */
  public static References of(
      JobFiles jobFiles, Function<String, Optional<String>> parameters, ProjectValues project)
      throws IOException {
    References found = new References(parameters, project);
    jobFiles.sites().forEach(site -> found.read(site, Kind.SITE));
    jobFiles.sources().forEach(source -> found.read(source, Kind.JOB));
    return found;
  }

  /** The project's values that are read and have a text, by their names. */
  public Map<String, String> projectValues() {
    return Collections.unmodifiableMap(projectValues);
  }

  /** Every file that is read, sheets of rows included, in a fixed order. Some may be missing. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  private void read(Path file, Kind expected) {
    Reading reading = Reading.of(file.toString(), Optional.of(file), this::valueOf);
    try {
      Document.parse(reading, TextFiles.read(file), expected);
    } catch (RefusedException ignored) {
      // The rendering will stop at the same place, and say why.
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
