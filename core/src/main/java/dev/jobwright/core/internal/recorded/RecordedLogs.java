package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.LogFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The logs that a task has recorded. */
final class RecordedLogs {
  private RecordedLogs() {}

  /** None if it has not started, or was skipped. */
  static List<GrowingLog> of(RecordedTask task) {
    TaskRecord record = task.record();
    List<GrowingLog> logs = new ArrayList<>(2);
    if (record.skipped().isPresent()) {
      return logs;
    }
    Optional<String> out = record.text("stdout");
    Optional<String> err = record.text("stderr").filter(path -> !out.equals(Optional.of(path)));
    long started = record.started().map(Instant::getEpochSecond).orElse(0L);
    boolean mustExist = task.status().isFinal() && record.ended().isPresent();
    out.ifPresent(
        path ->
            logs.add(GrowingLog.since(new LogFile(task.index(), path, false, mustExist), started)));
    err.ifPresent(
        path ->
            logs.add(GrowingLog.since(new LogFile(task.index(), path, true, mustExist), started)));
    return logs;
  }
}
