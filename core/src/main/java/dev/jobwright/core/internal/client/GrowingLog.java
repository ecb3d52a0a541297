package dev.jobwright.core.internal.client;

import java.util.Optional;

/**
 * A log that is followed while its job may still run.
 *
 * @param started when its task started, in seconds since the epoch, or 0. A scheduler calls a job
 *     running before it has opened its log, so an older file is still that of an earlier job
 * @param onNode its name for {@code print_node_log}, while it is only on the job's node
 */
public record GrowingLog(LogFile file, long started, Optional<String> onNode) {
  public static GrowingLog of(LogFile file) {
    return since(file, 0);
  }

  public static GrowingLog since(LogFile file, long started) {
    return new GrowingLog(file, started, Optional.empty());
  }

  /** The entry for a file that this log and another both name. */
  public GrowingLog sharedWith(GrowingLog other) {
    // Each node has a copy of its own, and none of them is the file.
    return since(file.sharedWith(other.file), Math.min(started, other.started));
  }
}
