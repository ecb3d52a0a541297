package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.word.WordPart;
import java.util.List;
import java.util.Optional;

/**
 * What a job was given, as words that the top of its script can read.
 *
 * @param serial one operand of shell arithmetic: a number that differs between neighbouring jobs
 *     and between the tasks of an array; empty if the job's id is no number
 * @param scriptOnEachNode whether each node runs the whole script, and knows nothing of the others
 */
public record JobExtent(
    Word nodes,
    Word tasks,
    Word cpusPerTask,
    Word firstNode,
    Optional<String> serial,
    boolean scriptOnEachNode) {
  /** The references that follow from it. */
  public static final List<WordPart.Kind> REFERENCES =
      List.of(
          WordPart.Kind.JOB_NODES,
          WordPart.Kind.JOB_TASKS,
          WordPart.Kind.JOB_CPUS_PER_TASK,
          WordPart.Kind.JOB_FIRST_NODE,
          WordPart.Kind.JOB_PORT);

  /** All tasks run on the machine that runs the script. */
  public static JobExtent onOneMachine(Resources asked) {
    int tasks =
        ResourceMath.tasks(asked).orElse(asked.nodes().orElse(1) * asked.tasksPerNode().orElse(1));
    return new JobExtent(
        number(1),
        number(tasks),
        number(asked.cpusPerTask().orElse(1)),
        Word.nodeName(),
        Optional.empty(),
        false);
  }

  public JobExtent withNodes(Word count) {
    return new JobExtent(count, tasks, cpusPerTask, firstNode, serial, scriptOnEachNode);
  }

  public JobExtent withScriptOnEachOf(int count) {
    return new JobExtent(number(count), tasks, cpusPerTask, firstNode, serial, count > 1);
  }

  public JobExtent withSerial(String arithmetic) {
    return new JobExtent(
        nodes, tasks, cpusPerTask, firstNode, Optional.of(arithmetic), scriptOnEachNode);
  }

  private static Word number(int value) {
    return Word.text(Integer.toString(value));
  }
}
