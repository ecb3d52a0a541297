package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Set;

/**
 * The facts about a scheduler that has no launcher of its own, but lists a job's nodes in a file
 * and can start a command on each.
 *
 * @param count the number of the job's nodes, for the top of its script
 * @param serial see {@link JobExtent#serial}
 * @param list the function {@code list_nodes}, which prints lines of a host and its slots. The node
 *     of the script comes first, and a host may come several times
 * @param start the function {@code start_task HOST PROGRAM [ARGUMENT]...}, which runs a program
 *     under the scheduler's control and has its status. It runs in a subshell
 */
public record NodeList(
    Allocation allocation,
    Word count,
    String serial,
    ShellFunction list,
    ShellFunction start,
    Set<Trait> traits) {
  /** Where such schedulers differ. */
  public enum Trait {
    /** A slot is a CPU. Otherwise it is a task, with all its CPUs. */
    SLOTS_ARE_CPUS,
    /** A task has its starter's standard streams. Otherwise they travel through shared files. */
    CARRIES_STREAMS,
    /** A node takes no more tasks at a time than the job has slots there. */
    TASKS_TAKE_SLOTS
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
