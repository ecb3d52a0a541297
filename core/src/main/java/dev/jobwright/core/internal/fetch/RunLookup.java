package dev.jobwright.core.internal.fetch;

import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.resume.Resumption;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the run, job and tasks that an id stands for. It asks for nothing twice. */
final class RunLookup {
  /** How many runs are searched for a task whose id does not tell its run. */
  private static final int LATEST_RUNS = 20;

  /**
   * A job of a run, or some of its tasks.
   *
   * @param indices empty for the whole job
   */
  record Selection(RunRecord run, String job, Set<Integer> indices) {}

  private final Client client;
  private final Runs runs;
  private final Map<JobId, RunRecord> byId = new HashMap<>();
  private final Map<String, List<RunRecord>> lineages = new HashMap<>();
  private final Map<JobId, JobStatus> statuses = new HashMap<>();

  RunLookup(Client client) {
    this.client = client;
    this.runs = client.runs();
  }

  List<Selection> select(JobId id) {
    String handle = client.control().handle(id);
    Optional<RunRecord> run = Optional.ofNullable(byId.get(id)).or(() -> runs.withHandle(handle));
    run.ifPresent(found -> found.ids().values().forEach(other -> byId.put(other, found)));
    List<Selection> selected = in(run.map(List::of).orElseGet(() -> latest(id)), id);
    if (selected.isEmpty() && run.isPresent() && id.value().equals(handle)) {
      return run.get().ids().keySet().stream()
          .map(job -> new Selection(run.get(), job, Set.of()))
          .toList();
    }
    if (selected.isEmpty()) {
      throw Require.refusal(
          CoreCode.UNKNOWN_REFERENCE,
          "id",
          "no run in this directory has queued " + id,
          "give the id that the submission printed, and the directory that it was made from; a"
              + " run that was cleaned has no record");
    }
    return selected;
  }

  private List<Selection> in(List<RunRecord> candidates, JobId id) {
    for (RunRecord run : candidates) {
      for (Map.Entry<String, JobId> job : run.ids().entrySet()) {
        if (job.getValue().equals(id)) {
          return List.of(new Selection(run, job.getKey(), Set.of()));
        }
      }
    }
    if (candidates.isEmpty()) {
      return List.of();
    }
    // Only the scheduler knows to which job and index the id of a task belongs.
    ask(
        Stream.concat(
                Stream.of(id), candidates.stream().flatMap(run -> run.ids().values().stream()))
            .toList());
    Set<JobId> wanted =
        Stream.concat(Stream.of(status(id)), status(id).tasks().values().stream())
            .map(JobStatus::id)
            .collect(Collectors.toSet());
    for (RunRecord run : candidates) {
      for (Map.Entry<String, JobId> job : run.ids().entrySet()) {
        Set<Integer> indices =
            status(job.getValue()).tasks().entrySet().stream()
                .filter(task -> wanted.contains(task.getValue().id()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        if (!indices.isEmpty()) {
          return List.of(new Selection(run, job.getKey(), indices));
        }
      }
    }
    return List.of();
  }

  private List<RunRecord> latest(JobId id) {
    List<RunRecord> all = new ArrayList<>(runs.list(unreadable -> {}));
    Collections.reverse(all);
    return all.stream()
        .filter(run -> run.scheduler().equals(id.scheduler()))
        .limit(LATEST_RUNS)
        .toList();
  }

  /** The run with those that it resumes and those that resume it, the first one first. */
  List<RunRecord> lineage(RunRecord run) {
    return lineages.computeIfAbsent(
        run.folder(),
        folder -> {
          List<RunRecord> all = new ArrayList<>(List.of(run));
          // Damaged records could resume each other in a circle.
          Set<String> seen = new HashSet<>(Set.of(folder));
          for (Optional<RunRecord> one = before(run);
              one.isPresent() && seen.add(one.get().folder());
              one = before(one.get())) {
            all.add(0, one.get());
          }
          for (Optional<RunRecord> one = after(run);
              one.isPresent() && seen.add(one.get().folder());
              one = after(one.get())) {
            all.add(one.get());
          }
          return all;
        });
  }

  /** The earlier run may have been cleaned. */
  private Optional<RunRecord> before(RunRecord run) {
    return Resumption.resumedBy(run)
        .filter(folder -> runs.note(folder, "run").isPresent())
        .map(runs::read);
  }

  private Optional<RunRecord> after(RunRecord run) {
    return runs.withKey(Resumption.keyFor(run));
  }

  /** Asks about all of these at once. */
  void ask(Collection<JobId> ids) {
    List<JobId> unknown = ids.stream().filter(id -> !statuses.containsKey(id)).distinct().toList();
    if (!unknown.isEmpty()) {
      statuses.putAll(client.status(unknown));
    }
  }

  JobStatus status(JobId id) {
    ask(List.of(id));
    return Objects.requireNonNullElseGet(
        statuses.get(id), () -> JobStatus.builder(id, JobState.UNKNOWN).build());
  }
}
