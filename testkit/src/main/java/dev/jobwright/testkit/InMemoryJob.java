package dev.jobwright.testkit;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.model.Edge;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A job of an {@link InMemoryScheduler}, whose lock guards it. */
final class InMemoryJob {
  /** The index under which a job without tasks keeps its one reaction. */
  private static final int WHOLE = -1;

  private final JobId id;
  private final JobSpec spec;
  private final Map<Edge, JobId> parents;
  private final Function<JobId, JobStatus> statuses;
  private final Map<Integer, Reaction> reactions = new LinkedHashMap<>();

  /** These hold whatever the parents do. */
  private final Map<Integer, Reaction> cancelled = new HashMap<>();

  /** An array has tasks only if it is paired with another, or its reaction names one. */
  InMemoryJob(
      JobId id,
      JobSpec spec,
      boolean paired,
      Map<Edge, JobId> parents,
      Reaction reaction,
      Function<JobId, JobStatus> statuses) {
    this.id = id;
    this.spec = spec;
    this.parents = parents;
    this.statuses = statuses;
    if (paired) {
      splitIntoTasks(reaction);
    } else {
      reactions.put(WHOLE, reaction);
    }
    assign(reaction);
  }

  JobSpec spec() {
    return spec;
  }

  /** Whether a parent with this status keeps its child from ever running. */
  static boolean rulesOut(Edge edge, JobStatus parent) {
    return parent.isFinal()
        && edge.on() == (parent.succeeded() ? After.Outcome.FAILURE : After.Outcome.SUCCESS);
  }

  /** {@code asked} is the job's id or that of a task. Tasks that have ended stay as they are. */
  void react(JobId asked, Reaction reaction) {
    if (asked.equals(id)) {
      assign(reaction);
    } else {
      reactions.replaceAll((index, old) -> idOf(index).equals(asked) ? reaction : old);
    }
  }

  void cancel(JobId asked) {
    for (int index : reactions.keySet()) {
      if (isMeant(asked, index) && !hasEnded(index)) {
        Reaction end =
            Reaction.state(JobState.CANCELLED)
                .withStdout(log(idOf(index), reaction -> reaction.stdout))
                .withStderr(log(idOf(index), reaction -> reaction.stderr));
        cancelled.put(index, end);
      }
    }
  }

  String log(JobId asked, Function<Reaction, String> stream) {
    return reactions.keySet().stream()
        .filter(index -> isMeant(asked, index))
        .flatMap(index -> inEffect(index).stream())
        .map(stream)
        .collect(Collectors.joining());
  }

  JobStatus status() {
    if (reactions.containsKey(WHOLE)) {
      return status(WHOLE);
    }
    return Statuses.ofArray(
        id, reactions.keySet().stream().collect(Collectors.toMap(index -> index, this::status)));
  }

  private void assign(Reaction reaction) {
    if (!reaction.tasks.isEmpty() && reactions.remove(WHOLE) != null) {
      splitIntoTasks(reaction);
    }
    if (!reactions.keySet().containsAll(reaction.tasks.keySet())) {
      throw new IllegalArgumentException(
          spec.name() + " lacks one of the tasks " + reaction.tasks.keySet());
    }
    reactions.replaceAll(
        (index, old) -> hasEnded(index) ? old : reaction.tasks.getOrDefault(index, reaction));
  }

  private void splitIntoTasks(Reaction reaction) {
    Jobs.array(spec).stream()
        .flatMapToInt(ArraySpec::indices)
        .forEach(index -> reactions.put(index, reaction));
  }

  /** The scheduler calls a job or task that it has not yet noted lost. */
  private boolean hasEnded(int index) {
    JobStatus noted = statuses.apply(idOf(index));
    return noted.isFinal() && noted.state() != JobState.LOST;
  }

  private JobStatus status(int index) {
    JobId own = idOf(index);
    boolean skipped = parents.keySet().stream().anyMatch(e -> rulesOut(e, awaited(e, index)));
    return inEffect(index)
        .map(reaction -> reaction.status(own))
        .orElseGet(
            () -> JobStatus.builder(own, skipped ? JobState.SKIPPED : JobState.PENDING).build());
  }

  /** Empty for a task that has not started. */
  private Optional<Reaction> inEffect(int index) {
    boolean started =
        parents.keySet().stream()
            .allMatch(e -> awaited(e, index).isFinal() && !rulesOut(e, awaited(e, index)));
    return Optional.ofNullable(
        cancelled.getOrDefault(index, started ? reactions.get(index) : null));
  }

  private JobStatus awaited(Edge edge, int index) {
    JobStatus parent = statuses.apply(parents.getOrDefault(edge, id));
    return edge.each() ? parent.tasks().getOrDefault(index, parent) : parent;
  }

  private boolean isMeant(JobId asked, int index) {
    return asked.equals(id) || asked.equals(idOf(index));
  }

  private JobId idOf(int index) {
    return index == WHOLE ? id : JobId.of(id.scheduler(), id.value() + "_" + index);
  }
}
