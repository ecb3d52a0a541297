package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.client.Listings;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SplitId;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Presents an array that was queued in parts as one, with the user's indices. */
final class SplitArrays implements JobControl {
  private final JobControl slurm;
  private final RecordedSplits recorded;
  private final SplitLogs logs;
  private final SlurmCommands commands;

  /** {@code slurm} knows only Slurm's own ids. */
  SplitArrays(JobControl slurm, RecordedSplits recorded, SplitLogs logs, SlurmCommands commands) {
    this.commands = commands;
    this.slurm = slurm;
    this.recorded = recorded;
    this.logs = logs;
  }

  @Override
  public String handle(JobId id) {
    List<JobId> parts = SplitId.of(id).map(SplitId::slurmIds).orElse(List.of(id));
    // Each is read, so that a wrong one is refused now.
    return parts.stream().map(slurm::handle).toList().get(0);
  }

  @Override
  public Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    return slurm.numbers(job, position, tasks);
  }

  @Override
  public String queueName() {
    return slurm.queueName();
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<JobId, SplitId> splits = new HashMap<>();
    Set<JobId> asked = new LinkedHashSet<>();
    for (JobId id : ids) {
      Optional<SplitId> split = SplitId.of(id);
      split.ifPresent(parts -> splits.put(id, parts));
      asked.addAll(split.map(SplitId::slurmIds).orElse(List.of(id)));
    }
    Map<JobId, JobStatus> found = new HashMap<>(slurm.status(asked));
    Set<JobId> more = new LinkedHashSet<>();
    for (JobId id : ids) {
      if (!splits.containsKey(id) && mayBeSplit(Objects.requireNonNull(found.get(id)))) {
        recorded.find(id).ifPresent(split -> splits.put(id, split));
        Optional.ofNullable(splits.get(id)).ifPresent(split -> more.addAll(split.slurmIds()));
      }
    }
    if (!more.isEmpty()) {
      found.putAll(slurm.status(more));
    }
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      SplitId split = splits.get(id);
      statuses.put(
          id, split == null ? Objects.requireNonNull(found.get(id)) : join(id, split, found));
    }
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public boolean restsOnAbsence(JobStatus status) {
    if (status.state() == JobState.LOST) {
      return true;
    }
    Optional<SplitId> split = SplitId.of(status.id());
    return split.isEmpty()
        ? slurm.restsOnAbsence(status)
        : split.get().slurmIds().stream()
            .anyMatch(own -> slurm.restsOnAbsence(status.toBuilder().id(own).build()));
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    slurm.cancel(slurmIds(ids));
  }

  @Override
  public void hold(Collection<JobId> ids) {
    slurm.hold(slurmIds(ids));
  }

  @Override
  public void release(Collection<JobId> ids) {
    slurm.release(slurmIds(ids));
  }

  @Override
  public List<ListedJob> list() {
    return Listings.unfinished(this, new OwnJobs(commands).names());
  }

  @Override
  public List<GrowingLog> growingLogs(JobId id) {
    Map<SlurmId, Integer> offsets = new HashMap<>();
    split(id)
        .ifPresentOrElse(
            split ->
                split
                    .parts()
                    .forEach(
                        part ->
                            split
                                .slurmId(part)
                                .ifPresent(own -> offsets.put(SlurmId.of(own), part.offset()))),
            () -> offsets.put(SlurmId.of(id), 0));
    return new LogGrowth(commands).withStarts(logs(id), offsets);
  }

  @Override
  public String followingFunctions(JobId id) {
    return LogGrowth.functions(slurmIds(List.of(id)).stream().map(SlurmId::of).toList());
  }

  @Override
  public List<LogFile> logs(JobId id) {
    return split(id).map(split -> logs.of(id, split)).orElseGet(() -> slurm.logs(id));
  }

  private List<JobId> slurmIds(Collection<JobId> ids) {
    return ids.stream()
        .flatMap(id -> split(id).map(SplitId::slurmIds).orElse(List.of(id)).stream())
        .toList();
  }

  private Optional<SplitId> split(JobId id) {
    return SplitId.of(id).or(() -> recorded.find(id));
  }

  /** The records are read only for an answer that a part, or a task that it lacks, could give. */
  private static boolean mayBeSplit(JobStatus status) {
    return !status.tasks().isEmpty()
        || Set.of(JobState.UNKNOWN, JobState.LOST, JobState.CANCELLED, JobState.SKIPPED)
            .contains(status.state());
  }

  private static JobStatus join(JobId id, SplitId split, Map<JobId, JobStatus> found) {
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (SplitId.Part part : split.parts()) {
      JobStatus whole =
          split
              .slurmId(part)
              .map(found::get)
              .orElse(
                  JobStatus.builder(id, JobState.CANCELLED)
                      .reason("it was not queued under this id")
                      .build());
      if (split.extent() == SplitId.Extent.TASK) {
        return whole.toBuilder().id(id).build();
      }
      for (int own : part.indices().indices().toArray()) {
        int index = part.offset() + own;
        // A part that Slurm does not list has no tasks.
        JobStatus.Builder task = whole.tasks().getOrDefault(own, whole).toBuilder();
        part.number().ifPresent(number -> task.id(split.taskId(number, index)));
        tasks.put(index, task.build());
      }
    }
    return Statuses.ofArray(id, tasks);
  }
}
