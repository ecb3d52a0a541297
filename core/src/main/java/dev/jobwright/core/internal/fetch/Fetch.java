package dev.jobwright.core.internal.fetch;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.fetch.RunLookup.Selection;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.staging.OutputNotes;
import dev.jobwright.core.internal.staging.OutputNotes.Outputs;
import dev.jobwright.core.internal.staging.PathValues;
import dev.jobwright.core.internal.staging.TaskFile;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.Usage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Works out from their runs' folders which outputs jobs have, and fetches those. Used once. */
public final class Fetch {
  /** The tasks of a job whose last attempt was in this run. */
  private record Attempt(RunRecord run, String job, Outputs outputs, List<OptionalInt> tasks) {
    JobId id() {
      return Objects.requireNonNull(run.ids().get(job));
    }

    boolean reads(WordPart.Kind kind) {
      return Stream.concat(outputs.workdir().stream(), outputs.paths().stream())
          .anyMatch(word -> Words.contains(word, kind));
    }
  }

  private final Client client;
  private final Consumer<Diagnostic> warnings;
  private final RunLookup lookup;
  private final PathValues values;
  private final Map<String, Map<String, Outputs>> notes = new HashMap<>();

  public Fetch(Client client, Consumer<Diagnostic> warnings) {
    this.warnings = Objects.requireNonNull(warnings, "warnings");
    this.client = client;
    this.lookup = new RunLookup(client);
    this.values = new PathValues(client.host());
  }

  /** As {@link Client#fetch}, for several jobs in one transfer. */
  public List<Path> fetch(Collection<JobId> ids, Path into) {
    return fetch(ids, into, task -> true);
  }

  /** The same, where nothing is expected of jobs and tasks that were skipped. */
  public List<Path> fetchUnlessSkipped(Collection<JobId> ids, Path into) {
    return fetch(ids, into, task -> task.state() != JobState.SKIPPED);
  }

  /** Where the warnings go if the caller does not take them. */
  public static void log(Diagnostic warning) {
    System.getLogger("dev.jobwright.fetch").log(System.Logger.Level.WARNING, warning.toString());
  }

  private List<Path> fetch(Collection<JobId> ids, Path into, Predicate<JobStatus> isWanted) {
    List<Attempt> attempts =
        ids.stream()
            .flatMap(id -> lookup.select(id).stream())
            .flatMap(selection -> lastAttempts(selection).stream())
            .toList();
    // This also has a scheduler that spools its jobs' outputs put them in place.
    lookup.ask(attempts.stream().map(Attempt::id).toList());
    FetchList list = new FetchList(client.host(), warnings);
    attempts.forEach(attempt -> addOutputs(attempt, isWanted, list));
    return list.fetchInto(into);
  }

  private List<Attempt> lastAttempts(Selection selection) {
    List<Attempt> attempts = new ArrayList<>();
    if (!outputs(selection.run()).containsKey(selection.job())) {
      return attempts;
    }
    Set<OptionalInt> seen = new HashSet<>();
    List<RunRecord> lineage = lookup.lineage(selection.run());
    for (int i = lineage.size() - 1; i >= 0; i--) {
      RunRecord run = lineage.get(i);
      Outputs outputs = outputs(run).get(selection.job());
      if (outputs == null || !run.ids().containsKey(selection.job())) {
        continue;
      }
      List<OptionalInt> tasks =
          outputs
              .array()
              .map(array -> array.indices().mapToObj(OptionalInt::of))
              .orElseGet(() -> Stream.of(OptionalInt.empty()))
              .filter(
                  task ->
                      selection.indices().isEmpty()
                          || selection.indices().contains(task.orElse(-1)))
              .filter(task -> !seen.contains(task))
              .toList();
      if (seen.addAll(tasks)) {
        attempts.add(0, new Attempt(run, selection.job(), outputs, tasks));
      }
    }
    return attempts;
  }

  private Map<String, Outputs> outputs(RunRecord run) {
    return notes.computeIfAbsent(run.folder(), folder -> OutputNotes.read(client.runs(), run));
  }

  private void addOutputs(Attempt attempt, Predicate<JobStatus> isWanted, FetchList list) {
    Map<Integer, Map<String, String>> rows =
        attempt.reads(WordPart.Kind.ROW)
            ? client.runs().rows(attempt.run(), attempt.job())
            : Map.of();
    Map<JobId, JobNumbers> numbers = numbers(attempt);
    Optional<Word> workdir = attempt.outputs().workdir().map(values::ofLogin);
    List<Word> paths = attempt.outputs().paths().stream().map(values::ofLogin).toList();
    Set<OptionalInt> unstarted = cancelledBeforeStart(attempt);
    for (OptionalInt index : attempt.tasks()) {
      JobStatus task = status(attempt, index);
      if (!isWanted.test(task)) {
        continue;
      }
      Writer writer = new Writer(attempt.job(), index, task, OutputNotes.fileOf(attempt.run()));
      UnaryOperator<Word> ofTask =
          word ->
              PathValues.ofTask(
                  word,
                  index,
                  rows.getOrDefault(index.orElse(-1), Map.of()),
                  Optional.ofNullable(numbers.get(task.id())));
      for (Word path : paths) {
        // An empty cell may stand for "none".
        if (Words.parts(ofTask.apply(path)).isEmpty()) {
          continue;
        }
        Optional<TaskFile> file = TaskFile.of(workdir, path, ofTask);
        String shown = file.map(TaskFile::toString).orElseGet(() -> ofTask.apply(path).toString());
        if (!task.isFinal() || task.state() == JobState.SKIPPED || unstarted.contains(index)) {
          // What is at its path is half-written, or from an earlier job.
          list.addMissing(
              shown, task.isFinal() ? "the job never ran" : "the job has not ended", writer);
        } else if (file.isEmpty()) {
          list.addMissing(
              shown,
              "only the job knew a value in it or in workdir; declare a folder above it",
              writer);
        } else {
          list.add(file.get(), writer);
        }
      }
    }
  }

  /** A state does not tell this. Where the usage does not either, the files' times decide. */
  private Set<OptionalInt> cancelledBeforeStart(Attempt attempt) {
    Set<OptionalInt> tasks = new HashSet<>(attempt.tasks());
    tasks.removeIf(index -> status(attempt, index).state() != JobState.CANCELLED);
    if (tasks.isEmpty()) {
      return tasks;
    }
    try {
      Usage job = client.usage(attempt.id());
      tasks.removeIf(
          index -> {
            Usage task = job.tasks().getOrDefault(index.orElse(-1), job);
            return task.started().isPresent() || task.submitted().or(task::ended).isEmpty();
          });
      return tasks;
    } catch (SchedulerException e) {
      return Set.of();
    }
  }

  private Map<JobId, JobNumbers> numbers(Attempt attempt) {
    if (!attempt.reads(WordPart.Kind.JOB_ID) && !attempt.reads(WordPart.Kind.ARRAY_ID)) {
      return Map.of();
    }
    int position =
        attempt.run().jobs().stream().map(RunPlan.Job::name).toList().indexOf(attempt.job());
    List<JobId> tasks = attempt.tasks().stream().map(index -> status(attempt, index).id()).toList();
    return client.control().numbers(attempt.id(), position, tasks);
  }

  private JobStatus status(Attempt attempt, OptionalInt index) {
    JobStatus job = lookup.status(attempt.id());
    return job.tasks().getOrDefault(index.orElse(-1), job);
  }
}
