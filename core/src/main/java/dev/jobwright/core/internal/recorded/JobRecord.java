package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The folder of one queued job: what its submitter, its tasks and later clients wrote there. */
final class JobRecord {
  /** A job whose end makes the scheduler itself delete this one, unless it is the awaited end. */
  record Parent(String number, After.Outcome on) {}

  private static final String TASK = "task.";

  private final String number;
  private final String path;

  private final Map<String, List<String>> files;
  private final TaskRecord job;
  private final Set<String> cancelled;

  /** Takes the lines of each file. */
  JobRecord(String number, String path, Map<String, List<String>> files) {
    this.number = number;
    this.path = path;

    this.files = files;
    this.job = new TaskRecord(lines("job"));
    this.cancelled = new HashSet<>(lines("cancelled"));
  }

  /** How the files name a task. */
  static String key(OptionalInt index) {
    return index.isPresent() ? Integer.toString(index.getAsInt()) : "job";
  }

  String path() {
    return path;
  }

  String script() {
    return path.replaceFirst("\\.record$", "");
  }

  Optional<String> name() {
    return job.text("name");
  }

  Optional<Instant> queued() {
    return seconds("queued").map(Instant::ofEpochSecond);
  }

  Optional<Duration> timeLimit() {
    return seconds("seconds").map(Duration::ofSeconds);
  }

  /** The scheduler's id for each task, by index; one without an index if the job is no array. */
  Map<OptionalInt, NativeId> tasks() {
    Optional<int[]> indices = job.text("indices").map(this::expand);
    if (indices.isEmpty()) {
      return Map.of(OptionalInt.empty(), NativeId.of(number));
    }
    Optional<int[]> numbers = job.text("numbers").map(this::expand);
    if (numbers.map(all -> all.length).orElse(1) != indices.get().length) {
      throw damaged();
    }
    Map<OptionalInt, NativeId> tasks = new LinkedHashMap<>();
    for (int at = 0; at < indices.get().length; at++) {
      tasks.put(
          OptionalInt.of(indices.get()[at]),
          numbers.isPresent() ? NativeId.of(number, numbers.get()[at]) : NativeId.of(number));
    }
    return tasks;
  }

  /** The numbers of all jobs that make up its array, or its own alone. */
  List<String> parts() {
    List<String> parts = lines("parts").stream().distinct().toList();
    return parts.contains(number) ? parts : List.of(number);
  }

  List<Parent> parents() {
    List<Parent> parents = new ArrayList<>();
    for (String line : lines("job")) {
      if (line.matches("after (success|failure) \\d+")) {
        String[] words = line.split(" ", -1);
        parents.add(new Parent(words[2], After.Outcome.valueOf(words[1].toUpperCase(Locale.ROOT))));
      }
    }
    return parents;
  }

  TaskRecord task(OptionalInt index) {
    List<String> lines = lines(TASK + key(index));
    return lines.isEmpty() ? TaskRecord.NONE : new TaskRecord(lines);
  }

  /** The paths of the task's standard output and error, once it has opened them. */
  List<String> logs(OptionalInt index) {
    String[] paths = String.join("\n", lines(TASK + key(index) + ".logs")).split("\0", -1);
    return paths.length == 2 ? List.of(paths) : List.of();
  }

  boolean isCancelled(OptionalInt index) {
    return cancelled.contains(key(index));
  }

  private List<String> lines(String file) {
    return files.getOrDefault(file, List.of());
  }

  private Optional<Long> seconds(String key) {
    return job.text(key).filter(text -> text.matches("\\d{1,15}")).map(Long::valueOf);
  }

  private int[] expand(String array) {
    try {
      return ArraySpec.parse(array).indices().toArray();
    } catch (RefusedException e) {
      throw damaged();
    }
  }

  private SchedulerException damaged() {
    return SchedulerException.permanent("the record of job " + number + " is damaged: " + path);
  }
}
