package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.LogFile;
import java.util.ArrayList;
import java.util.List;

/** The logs that a task has recorded. */
final class RecordedLogs {
  private RecordedLogs() {}

  /** None if it has not started, or was skipped. */
  static List<GrowingLog> of(RecordedTask task, List<String> paths) {
    TaskRecord record = task.record();
    List<GrowingLog> logs = new ArrayList<>(2);
    if (record.skipped().isPresent()) {
      return logs;
    }
    // The paths are noted once the files are open, so none is an earlier job's.
    for (String path : paths.stream().distinct().toList()) {
      boolean holdsErrors = !logs.isEmpty();
      logs.add(
          GrowingLog.of(new LogFile(task.index(), path, holdsErrors, task.status().isFinal())));
    }
    return logs;
  }
}
