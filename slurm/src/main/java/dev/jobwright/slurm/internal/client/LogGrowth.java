package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What following a job's logs needs of Slurm, beside their paths. */
record LogGrowth(SlurmCommands commands) {
  private static final String FUNCTION =
      ResourceFiles.of(file -> LogGrowth.class.getResourceAsStream(file))
          .shell("print_job_state.sh");

  private static final Listing.Columns COLUMNS = new Listing.Columns("|", List.of("StartTime"));
  private static final int NO_TASK = -1;

  /** {@code parts}: Slurm's own ids for the job, all on one cluster. */
  static String functions(List<SlurmId> parts) {
    List<String> call = new ArrayList<>(List.of("print_job_state"));
    parts.stream()
        .limit(1)
        .filter(part -> !part.cluster().isEmpty())
        .forEach(part -> call.add("--clusters=" + part.cluster()));
    if (parts.size() != 1) {
      // For several jobs squeue would fetch the whole cluster's queue.
      call.add("--me");
    }
    call.add(parts.stream().map(SlurmId::number).collect(Collectors.joining(",", "--jobs=", "")));
    return String.join(
        "\n",
        SlurmCommands.CLEAN,
        FUNCTION,
        "job_state() { " + Shell.BASH.command(Words.texts(call)) + "; }");
  }

  /**
   * The logs, each with the start of its task.
   *
   * @param offsets Slurm's own ids for the job, each with what the user's indices add to Slurm's
   */
  List<GrowingLog> withStarts(List<LogFile> logs, Map<SlurmId, Integer> offsets) {
    Map<Integer, Long> starts = new HashMap<>();
    if (!logs.isEmpty()) {
      offsets.forEach((id, offset) -> addStarts(id, offset, starts));
    }
    return logs.stream()
        .map(log -> GrowingLog.since(log, starts.getOrDefault(log.task().orElse(NO_TASK), 0L)))
        .toList();
  }

  private void addStarts(SlurmId id, int offset, Map<Integer, Long> starts) {
    for (Row row : commands.queued(id.cluster(), List.of(id.number()), COLUMNS).of(id.number())) {
      String start = row.details().get(0).strip();
      if (!row.state().equals("PENDING") && start.matches("\\d{1,18}")) {
        boolean isTask = row.part().startsWith("_");
        starts.put(
            isTask ? offset + Integer.parseInt(row.part().substring(1)) : NO_TASK,
            Long.valueOf(start));
      }
    }
  }
}
