package dev.jobwright.testkit;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The jobs of an {@link InMemoryScheduler}, their statuses and watchers. Its lock guards them. */
final class InMemoryQueue {
  private record Watcher(
      List<JobId> ids,
      Consumer<JobStatus> listener,
      Map<JobId, JobStatus> seen,
      CompletableFuture<Map<JobId, JobStatus>> done) {}

  private final Map<JobId, InMemoryJob> jobs = new LinkedHashMap<>();
  private final Map<JobId, JobStatus> statuses = new HashMap<>();
  private final List<Watcher> watchers = new ArrayList<>();
  private String scheduler = "memory";

  void nameIds(String name) {
    if (!jobs.isEmpty()) {
      throw new IllegalStateException("Jobs have been submitted, and their ids cannot change.");
    }
    scheduler = JobId.of(name, "1").scheduler();
  }

  JobId id(String value) {
    return JobId.of(scheduler, value);
  }

  JobId nextId() {
    return id(Integer.toString(jobs.size() + 1));
  }

  Collection<InMemoryJob> jobs() {
    return jobs.values();
  }

  void add(InMemoryJob job) {
    jobs.put(job.id(), job);
    note(job);
  }

  boolean has(JobId id) {
    return statuses.containsKey(id);
  }

  /** The job with this id, or the one that has it as a task. */
  InMemoryJob job(JobId id) {
    InMemoryJob job = jobs.get(JobId.of(id.scheduler(), id.value().split("_", 2)[0]));
    if (job == null || !has(id)) {
      throw new IllegalArgumentException(id + " was not submitted to this scheduler");
    }
    return job;
  }

  JobStatus status(JobId id) {
    JobStatus status = statuses.get(id);
    return status == null ? JobStatus.builder(id, JobState.LOST).build() : status;
  }

  /** Changes those of the jobs or tasks that have not ended, and lets all others follow. */
  void change(Collection<JobId> ids, BiConsumer<InMemoryJob, JobId> change) {
    ids.stream().filter(id -> !status(id).isFinal()).forEach(id -> change.accept(job(id), id));
    // Parents are stored before their children, so one pass is enough.
    jobs.values().forEach(this::note);
    List.copyOf(watchers).forEach(this::inform);
  }

  CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    Watcher watcher =
        new Watcher(List.copyOf(ids), listener, new LinkedHashMap<>(), new CompletableFuture<>());
    watchers.add(watcher);
    inform(watcher);
    return watcher.done();
  }

  private void note(InMemoryJob job) {
    JobStatus status = job.status();
    statuses.put(status.id(), status);
    status.tasks().values().forEach(task -> statuses.put(task.id(), task));
  }

  private void inform(Watcher watcher) {
    for (JobId id : watcher.ids()) {
      JobStatus status = status(id);
      if (!watcher.done().isDone() && !status.equals(watcher.seen().put(id, status))) {
        watcher.listener().accept(status);
      }
    }
    if (watcher.done().isDone() || watcher.seen().values().stream().allMatch(JobStatus::isFinal)) {
      watchers.remove(watcher);
      watcher.done().complete(Collections.unmodifiableMap(watcher.seen()));
    }
  }
}
