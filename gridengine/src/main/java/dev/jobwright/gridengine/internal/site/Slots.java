package dev.jobwright.gridengine.internal.site;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * The slots that a job asks for. A slot is a CPU.
 *
 * @param environment empty for a serial job
 * @param nodes as many as the job asks for or the environment gives; empty if that is left open
 */
public record Slots(Optional<String> environment, int count, OptionalInt nodes) {
  /** The slots on each node, if they are spread evenly. */
  public OptionalInt perNode() {
    return nodes.isPresent() ? OptionalInt.of((count - 1) / nodes.getAsInt() + 1) : nodes;
  }
}
