package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import java.util.Optional;

/**
 * The nodes of a step that runs one task on each. The words are read in the task.
 *
 * @param resources what the step has, as the job counts it
 * @param cpus how many CPUs the step has on this node
 * @param workers how many workers suit it there, if the resources alone do not tell
 * @param meeting empty if there is certain to be one node
 */
public record NodeGroup(
    Resources resources, Word cpus, Optional<Word> workers, Optional<Meeting> meeting) {
  /**
   * Where the tasks find each other.
   *
   * @param rank this node's place among them, from 0
   * @param own this node's address
   * @param first the address of the node with rank 0
   * @param peer that of any node but this one; empty text if there is none
   * @param port a port of the first node that is this step's alone
   * @param lookUp adds the lines that give those words their values
   */
  public record Meeting(
      Word count, Word rank, Word own, Word first, Word peer, Word port, Layer lookUp) {}
}
