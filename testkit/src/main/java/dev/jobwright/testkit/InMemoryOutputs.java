package dev.jobwright.testkit;

import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.staging.PathValues;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.MissingOutputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fetches the files of reactions, as far as their jobs declare them in {@code files.out}. */
final class InMemoryOutputs {
  private final Map<Path, String> found = new LinkedHashMap<>();
  private final Set<Path> fetched = new LinkedHashSet<>();
  private final Set<String> missing = new LinkedHashSet<>();
  private final Path into;

  private InMemoryOutputs(Path into) {
    this.into = into;
  }

  /**
   * Gives each task's files of its last attempt.
   *
   * @param attempts a job and those that have resumed it, in order
   * @param task the only one to fetch, if the id was a task's
   */
  static List<Path> fetch(List<InMemoryJob> attempts, Optional<Integer> task, Path into) {
    Map<Integer, InMemoryJob> last = new TreeMap<>();
    attempts.forEach(job -> job.tasks().forEach(index -> last.put(index, job)));
    task.ifPresent(index -> last.keySet().retainAll(Set.of(index)));
    InMemoryOutputs outputs = new InMemoryOutputs(into);
    last.forEach((index, job) -> outputs.collect(job, index));
    return outputs.write();
  }

  private void collect(InMemoryJob job, int task) {
    Map<String, String> files = job.filesOf(task);
    for (OutputFile output : job.spec().outputFiles()) {
      Word path = ofTask(output.destination().orElse(output.path()), job, task);
      Pattern declared = pattern(path);
      if (files.keySet().stream().noneMatch(declared.asMatchPredicate())) {
        missing.add(path.toString());
      }
      files.forEach(
          (name, text) -> {
            Matcher match = declared.matcher(name);
            if (match.matches()) {
              fetched.add(into.resolve(match.group(1)));
              found.put(into.resolve(name), text);
            }
          });
    }
  }

  private static Word ofTask(Word path, InMemoryJob job, int task) {
    List<Map<String, String>> rows = job.spec().rows();
    return PathValues.ofTask(
        path, OptionalInt.of(task), rows.isEmpty() ? Map.of() : rows.get(task), Optional.empty());
  }

  /**
   * Matches an output, as group 1, and what lies below it. The folders above it are left open, as
   * they depend on the working directory, and so is a value that only a running job knows.
   */
  private static Pattern pattern(Word path) {
    boolean isBelow = Words.isRelative(path) && !path.toString().contains("..");
    String name =
        Words.parts(isBelow ? path : Words.lastName(path)).stream()
            .map(part -> part.kind() == WordPart.Kind.TEXT ? part.value() : "\0")
            .collect(Collectors.joining());
    String plain = name.replaceFirst("^(\\./)+", "").replaceFirst("/+$", "");
    return Pattern.compile(
        Stream.of(plain.split("\0", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining(".*", "((?:.*/)?", ")(?:/.*)?")));
  }

  private List<Path> write() {
    try {
      for (Map.Entry<Path, String> file : found.entrySet()) {
        Files.createDirectories(file.getKey().toAbsolutePath().getParent());
        Files.writeString(file.getKey(), file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!missing.isEmpty()) {
      throw new MissingOutputException(
          "no job that has ended has a reaction with the output files " + missing,
          List.copyOf(missing),
          List.copyOf(fetched));
    }
    return List.copyOf(fetched);
  }
}
