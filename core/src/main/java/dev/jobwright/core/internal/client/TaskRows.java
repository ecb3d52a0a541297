package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the rows of tasks in the folders of the runs that queued them. Not thread-safe. */
public final class TaskRows {
  private final Runs runs;
  private final JobControl control;
  private final Map<String, RunRecord> records = new HashMap<>();
  private final Map<JobId, Map<Integer, Map<String, String>>> tables = new HashMap<>();
  private final Map<JobId, JobStatus> arrays = new HashMap<>();

  public TaskRows(Runs runs, JobControl control) {
    this.runs = runs;
    this.control = control;
  }

  /**
   * By index, the rows of this array's tasks, or the row of this one task. None if the job has no
   * rows, or its run is not in the host's directory or cannot be read.
   */
  public Map<Integer, Map<String, String>> of(JobStatus job) {
    try {
      String handle = control.handle(job.id());
      return runs.index()
          .originOf(handle)
          .map(origin -> records.computeIfAbsent(origin.folder(), runs::read))
          .filter(record -> !record.idsOfJobsWithRows().isEmpty())
          .filter(record -> runs.stillKnows(record, handle))
          .map(record -> find(job, record))
          .orElse(Map.of());
    } catch (SchedulerException e) {
      return Map.of();
    }
  }

  private Map<Integer, Map<String, String>> find(JobStatus job, RunRecord record) {
    Map<JobId, String> names = record.idsOfJobsWithRows();
    if (names.containsKey(job.id())) {
      return table(job.id(), record);
    }
    if (record.ids().containsValue(job.id())) {
      return Map.of();
    }
    // Only the scheduler knows to which job and index the id of a task belongs.
    JobId task = job.tasks().values().stream().findFirst().orElse(job).id();
    List<JobId> unknown = names.keySet().stream().filter(id -> !arrays.containsKey(id)).toList();
    if (!unknown.isEmpty()) {
      arrays.putAll(control.status(unknown));
    }
    for (JobId id : names.keySet()) {
      Optional<Integer> index = Optional.ofNullable(arrays.get(id)).flatMap(all -> in(all, task));
      if (index.isPresent()) {
        Map<Integer, Map<String, String>> table = table(id, record);
        return job.tasks().isEmpty()
            ? Optional.ofNullable(table.get(index.get()))
                .map(row -> Map.of(index.get(), row))
                .orElse(Map.of())
            : table;
      }
    }
    return Map.of();
  }

  private Map<Integer, Map<String, String>> table(JobId id, RunRecord record) {
    return tables.computeIfAbsent(
        id, job -> runs.rows(record, record.idsOfJobsWithRows().getOrDefault(job, "")));
  }

  private static Optional<Integer> in(JobStatus array, JobId task) {
    return array.tasks().entrySet().stream()
        .filter(one -> one.getValue().id().equals(task))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
