package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SplitId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Finds the logs of an array in parts. Slurm may have forgotten the earlier parts. */
record SplitLogs(LogQuery query) {
  List<LogFile> of(JobId id, SplitId split) {
    List<SplitId.Part> queued =
        split.parts().stream().filter(part -> part.number().isPresent()).toList();
    List<Optional<List<LogFile>>> found =
        queued.stream().map(part -> query.find(slurmId(split, part))).toList();
    if (!found.isEmpty() && found.stream().allMatch(Optional::isEmpty)) {
      throw query.unknown(id, slurmId(split, queued.get(0)));
    }
    Optional<LogPaths> names = names(split, queued);
    List<LogFile> logs = new ArrayList<>();
    for (int i = 0; i < queued.size(); i++) {
      SplitId.Part part = queued.get(i);
      Map<Integer, List<LogFile>> known =
          found.get(i).orElse(List.of()).stream()
              .collect(Collectors.groupingBy(log -> log.task().orElse(-1)));
      for (int own : part.indices().indices().toArray()) {
        int index = part.offset() + own;
        List<LogFile> files = known.getOrDefault(own, List.of());
        if (files.isEmpty()) {
          files = names.flatMap(paths -> paths.ofSibling("_" + index)).orElse(files);
        }
        files.forEach(
            log ->
                logs.add(
                    new LogFile(
                        OptionalInt.of(index), log.path(), log.holdsErrors(), log.mustExist())));
      }
    }
    return logs;
  }

  /** The patterns of the whole array, from those of any task that Slurm has listed. */
  private Optional<LogPaths> names(SplitId split, List<SplitId.Part> queued) {
    if (split.extent() != SplitId.Extent.ARRAY) {
      return Optional.empty();
    }
    String first = queued.get(0).number().orElseThrow();
    return queued.stream()
        .flatMap(
            part ->
                query
                    .anyListed(slurmId(split, part))
                    .flatMap(task -> task.ofWhole(first, part.offset(), split.blockSize()))
                    .stream())
        .findFirst();
  }

  private static SlurmId slurmId(SplitId split, SplitId.Part part) {
    return SlurmId.of(split.slurmId(part).orElseThrow());
  }
}
