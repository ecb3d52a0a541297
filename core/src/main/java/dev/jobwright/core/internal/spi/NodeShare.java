package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Optional;

/**
 * How a running job learns what its description leaves to the scheduler.
 *
 * @param memory prints the MiB that the job has on this node, "all", or nothing if that is unknown
 * @param mostTasks prints the most tasks that the job has on any node
 */
public record NodeShare(Optional<ShellFunction> memory, Optional<ShellFunction> mostTasks) {
  public static final NodeShare UNKNOWN = new NodeShare(Optional.empty(), Optional.empty());
}
