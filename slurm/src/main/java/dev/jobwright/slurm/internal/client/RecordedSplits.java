package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SplitId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads {@code 42} and {@code 42_1500} as a job would write them from {@code ${array.id}} and
 * {@code ${array.index}}, where a run's record says that 42 is the first part of an array.
 */
public final class RecordedSplits {
  private final SlurmCommands commands;
  private final RunIndex index;
  private final Map<String, Boolean> reused = new ConcurrentHashMap<>();

  public RecordedSplits(SlurmCommands commands, RunIndex index) {
    this.commands = commands;
    this.index = index;
  }

  /** Empty if the id means just what it means to Slurm. */
  public Optional<SplitId> find(JobId given) {
    SlurmId id = SlurmId.of(given);
    if (!id.part().matches("|_\\d{1,7}|_\\[.*")) {
      return Optional.empty();
    }
    return index
        .splitArrayOf(id.handle())
        .flatMap(SplitId::of)
        .flatMap(whole -> id.part().isEmpty() ? Optional.of(whole) : tasks(id, whole))
        .filter(split -> !reused.computeIfAbsent(id.handle(), handle -> isReused(id)));
  }

  /** An index within the first block is Slurm's own as well. */
  private static Optional<SplitId> tasks(SlurmId id, SplitId whole) {
    ArraySpec indices =
        id.array().orElseGet(() -> ArraySpec.of(Integer.parseInt(id.part().substring(1))));
    return indices.highestIndex() < whole.blockSize()
        ? Optional.empty()
        : Optional.of(
            whole.only(indices, id.array().isEmpty() ? SplitId.Extent.TASK : SplitId.Extent.TASKS));
  }

  /** A later job may have got the number. The numbers after it are then not its parts. */
  private boolean isReused(SlurmId id) {
    String folder = index.originOf(id.handle()).orElseThrow().folder();
    return commands
        .ownJobs(id.cluster(), "ArrayJobID:|,Command:")
        .lines()
        .anyMatch(line -> line.startsWith(id.number() + "|") && !line.contains(folder + "/"));
  }
}
