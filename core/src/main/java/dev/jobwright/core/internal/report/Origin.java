package dev.jobwright.core.internal.report;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Workflow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the fields of a value stood in a file.
 *
 * @param sources the absolute paths of the files that were read for the value
 * @param lines the line of each field, by its path
 * @param warnings those from reading the file, which every rendering reports again
 */
public record Origin(
    String file, List<Path> sources, Map<String, Integer> lines, List<Diagnostic> warnings)
    implements Provenance, JobSpec.Extension, Site.Extension, Workflow.Extension {
  /** The line of a value that overrules the file, and so is not in it. */
  public static final int OVERRIDE = Integer.MAX_VALUE - 1;

  private static final Pattern ONLY_STEP =
      Pattern.compile("(?s)((?:jobs\\[\\d+]\\.)?)steps\\[0](?:\\.(.+))?");

  public Origin {
    sources = List.copyOf(sources);
    lines = Map.copyOf(lines);
    warnings = List.copyOf(warnings);
  }

  /** Adds the line of the diagnostic's field, or of the nearest field that holds it. */
  public Diagnostic locate(Diagnostic diagnostic) {
    if (diagnostic.file().isPresent()) {
      return diagnostic;
    }
    String spelt = asWritten(diagnostic.field());
    String field = spelt;
    while (!lines.containsKey(field) && !field.isEmpty()) {
      field =
          field.substring(0, Math.max(0, Math.max(field.lastIndexOf('.'), field.lastIndexOf('['))));
    }
    Integer line = lines.get(field);
    return Finding.from(diagnostic)
        .about(spelt)
        .at(file, line == null ? OptionalInt.empty() : OptionalInt.of(line));
  }

  /** A job with one step may have the step's keys itself, and then has no {@code steps[0]}. */
  private String asWritten(String field) {
    Matcher step = ONLY_STEP.matcher(field);
    if (!step.matches() || lines.containsKey(step.group(1) + "steps")) {
      return field;
    }
    String job = step.group(1);
    return Stream.of("command", "shell", "java")
        .filter(key -> lines.containsKey(job + key))
        .findFirst()
        .map(key -> job + Objects.requireNonNullElse(step.group(2), key))
        .orElse(field);
  }

  /** Whether a field is this key, or lies within it. */
  static boolean holds(String key, String field) {
    return field.startsWith(key)
        && (field.length() == key.length() || ".[".indexOf(field.charAt(key.length())) >= 0);
  }
}
