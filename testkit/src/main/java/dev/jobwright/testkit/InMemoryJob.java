package dev.jobwright.testkit;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A job of an {@link InMemoryScheduler}, whose lock guards it. */
final class InMemoryJob {
  /** The index under which a job keeps one reaction for the whole of it. */
  static final int WHOLE = -1;

  private final JobId id;
  private final JobSpec spec;
  private final Prerequisite prerequisite;
  private final Function<JobId, JobStatus> statuses;
  private final Map<Integer, Reaction> reactions = new LinkedHashMap<>();

  /** These hold whatever the parents do. */
  private final Map<Integer, Reaction> cancelled = new HashMap<>();

  private final Set<Integer> held = new HashSet<>();

  /** An array's tasks share one reaction, and one log, until something tells them apart. */
  InMemoryJob(
      JobId id,
      JobSpec spec,
      boolean tasksWaitSingly,
      Prerequisite prerequisite,
      Reaction reaction,
      Function<JobId, JobStatus> statuses) {
    this.id = id;
    this.spec = spec;
    this.prerequisite = prerequisite;
    this.statuses = statuses;
    reactions.put(WHOLE, reaction);
    if (tasksWaitSingly) {
      splitIntoTasks();
    }
    react(id, reaction);
  }

  JobId id() {
    return id;
  }

  JobSpec spec() {
    return spec;
  }

  /** {@code asked} is the job's id or that of a task. Tasks that have ended stay as they are. */
  void react(JobId asked, Reaction reaction) {
    if (!reaction.tasks.isEmpty()) {
      splitIntoTasks();
    }
    if (!reactions.keySet().containsAll(reaction.tasks.keySet())) {
      throw new IllegalArgumentException(
          spec.name() + " lacks one of the tasks " + reaction.tasks.keySet());
    }
    for (int index : unfinished(asked)) {
      reactions.put(index, reaction.tasks.getOrDefault(index, reaction));
    }
  }

  void cancel(JobId asked) {
    for (int index : unfinished(asked)) {
      Reaction end = Reaction.state(JobState.CANCELLED);
      cancelled.put(index, inEffect(index).map(end::withLogsOf).orElse(end));
    }
  }

  void hold(JobId asked) {
    unfinished(asked).stream()
        .filter(index -> status(index).state() == JobState.PENDING)
        .forEach(held::add);
  }

  /** A job whose own reaction is to be held then waits, until the test moves it on. */
  void release(JobId asked) {
    for (int index : unfinished(asked)) {
      held.remove(index);
      if (status(index).state() == JobState.HELD) {
        reactions.put(index, Reaction.state(JobState.PENDING));
      }
    }
  }

  /** The reactions of a job's or task's parts that have started, by index. */
  Map<Integer, Reaction> started(JobId asked) {
    Map<Integer, Reaction> started = new LinkedHashMap<>();
    for (int index : reactions.keySet()) {
      if (index == WHOLE || isMeant(asked, index)) {
        inEffect(index).ifPresent(reaction -> started.put(index, reaction));
      }
    }
    return started;
  }

  /** The indices of an array, or else {@link #WHOLE}. */
  List<Integer> tasks() {
    return Jobs.array(spec).isEmpty() ? List.of(WHOLE) : indices().boxed().toList();
  }

  /** The index, if the id is that of one of its tasks. */
  Optional<Integer> taskOf(JobId asked) {
    return indices().boxed().filter(index -> idOf(index).equals(asked)).findFirst();
  }

  /** None for a task that has not ended. */
  Map<String, String> filesOf(int task) {
    return inEffect(reactions.containsKey(WHOLE) ? WHOLE : task)
        .filter(any -> hasEnded(task))
        .map(reaction -> reaction.files)
        .orElse(Map.of());
  }

  JobStatus status() {
    if (!reactions.containsKey(WHOLE)) {
      return Statuses.ofArray(id, byTask(this::status));
    }
    JobStatus whole = status(WHOLE);
    return whole.toBuilder()
        .tasks(byTask(index -> whole.toBuilder().id(idOf(index)).build()))
        .build();
  }

  /** An array has the figures of its first task that a cause has ended, or else of its first. */
  Usage usage(JobId asked) {
    Map<Integer, Usage> tasks = byTask(this::usage);
    Optional<Usage> task =
        tasks.values().stream().filter(each -> each.id().equals(asked)).findFirst();
    return task.orElseGet(
        () ->
            tasks.values().stream()
                .min(Comparator.comparing(each -> each.cause().isEmpty()))
                .map(first -> first.toBuilder().id(id).tasks(tasks).build())
                .orElseGet(() -> usage(WHOLE)));
  }

  private Usage usage(int index) {
    Usage.Builder usage = Usage.builder(idOf(index));
    inEffect(reactions.containsKey(WHOLE) ? WHOLE : index)
        .ifPresent(reaction -> reaction.usage.accept(usage));
    return usage.build();
  }

  private <T> Map<Integer, T> byTask(Function<Integer, T> value) {
    Map<Integer, T> tasks = new LinkedHashMap<>();
    indices().forEach(index -> tasks.put(index, value.apply(index)));
    return tasks;
  }

  private IntStream indices() {
    return Jobs.array(spec).stream().flatMapToInt(ArraySpec::indices);
  }

  private void splitIntoTasks() {
    if (Jobs.array(spec).isEmpty() || !reactions.containsKey(WHOLE)) {
      return;
    }
    Reaction shared = Objects.requireNonNull(reactions.remove(WHOLE));
    indices().forEach(index -> reactions.put(index, shared));
    if (held.remove(WHOLE)) {
      held.addAll(reactions.keySet());
    }
  }

  private List<Integer> unfinished(JobId asked) {
    if (!asked.equals(id)) {
      splitIntoTasks();
    }
    return reactions.keySet().stream()
        .filter(index -> isMeant(asked, index) && !hasEnded(index))
        .toList();
  }

  /** The scheduler calls a job or task that it has not yet noted lost. */
  private boolean hasEnded(int index) {
    JobStatus noted = statuses.apply(idOf(index));
    return noted.isFinal() && noted.state() != JobState.LOST;
  }

  private JobStatus status(int index) {
    JobState waiting = held.contains(index) ? JobState.HELD : JobState.PENDING;
    boolean skipped = prerequisite.verdict(index, statuses) == Prerequisite.Verdict.NEVER;
    return inEffect(index)
        .orElseGet(() -> Reaction.state(skipped ? JobState.SKIPPED : waiting))
        .status(idOf(index));
  }

  /** Empty for a task that has not started. */
  private Optional<Reaction> inEffect(int index) {
    boolean started =
        !held.contains(index) && prerequisite.verdict(index, statuses) == Prerequisite.Verdict.MET;
    return Optional.ofNullable(
        cancelled.getOrDefault(index, started ? reactions.get(index) : null));
  }

  private boolean isMeant(JobId asked, int index) {
    return asked.equals(id) || asked.equals(idOf(index));
  }

  private JobId idOf(int index) {
    return index == WHOLE ? id : JobId.of(id.scheduler(), id.value() + "_" + index);
  }
}
