package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.internal.query.JobRows;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SplitId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the raw ids of tasks, which only Slurm knows. */
record SlurmNumbers(SlurmCommands commands, Origins origins) {
  /** A task that Slurm has forgotten is left out. */
  Map<JobId, JobNumbers> of(JobId job, Collection<JobId> tasks) {
    SlurmId first = unsplit(job);
    List<String> numbers = tasks.stream().map(task -> unsplit(task).number()).distinct().toList();
    if (tasks.stream().allMatch(job::equals)) {
      return Map.of(job, new JobNumbers(first.number(), first.number()));
    }
    Listing queue = commands.queued(first.cluster(), numbers, LogPaths.QUEUE);
    Listing accounts =
        commands
            .recorded(
                first.cluster(), numbers, new Listing.Columns("|", List.of()), "--allocations")
            .orElse(Listing.NO_JOBS);
    Map<String, JobRows> rows = new HashMap<>();
    Map<JobId, JobNumbers> found = new HashMap<>();
    for (JobId task : tasks) {
      SlurmId id = unsplit(task);
      Optional<Row> row =
          rows.computeIfAbsent(
                  id.number(),
                  number ->
                      JobRows.of(
                          queue.of(number),
                          accounts.of(number),
                          List.of(),
                          () -> origins.notBefore(id)))
              .find(id.part());
      row.ifPresent(known -> found.put(task, new JobNumbers(known.rawNumber(), first.number())));
    }
    return found;
  }

  /** The id under which Slurm knows a task, or an array's first part. */
  private static SlurmId unsplit(JobId id) {
    return SlurmId.of(SplitId.of(id).map(split -> split.slurmIds().get(0)).orElse(id));
  }
}
