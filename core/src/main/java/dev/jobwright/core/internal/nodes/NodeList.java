package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.Set;

/**
 * The facts about a scheduler that has no launcher of its own, but lists a job's nodes in a file
 * and can start a command on each.
 *
 * @param prefixes see {@code Allocation#prefixes}
 * @param launcherHints see {@code Allocation#launcherHints}
 * @param submitDirectory the variable that names the directory from which the job was submitted
 * @param count the number of the job's nodes, for the top of its script
 * @param slots the number of its slots, as one operand of shell arithmetic
 * @param serial see {@code JobExtent#serial}
 * @param list the function {@code list_nodes}, which prints lines of a host and its slots. The node
 *     of the script comes first, and a host may come several times
 * @param start the function {@code start_task HOST PROGRAM [ARGUMENT]...}, which runs a program
 *     under the scheduler's control and has its status. It runs in a subshell. If {@code
 *     node_waits} is not empty, it waits for slots however long other steps hold them
 * @param grantedGpus lines of a function, which export {@code CUDA_VISIBLE_DEVICES} if the
 *     scheduler names a node's GPUs in another way
 */
public record NodeList(
    List<String> prefixes,
    List<String> launcherHints,
    String submitDirectory,
    Word count,
    String slots,
    String serial,
    ShellFunction list,
    ShellFunction start,
    String grantedGpus,
    Set<Trait> traits) {
  /** Where such schedulers differ. */
  public enum Trait {
    /** A slot is a CPU. Otherwise it is a task, with all its CPUs. */
    SLOTS_ARE_CPUS,
    /** A node takes no more tasks at a time than the job has slots there. */
    TASKS_TAKE_SLOTS
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
