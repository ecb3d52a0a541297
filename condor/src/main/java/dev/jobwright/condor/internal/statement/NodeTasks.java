package dev.jobwright.condor.internal.statement;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.Jobs;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Marks an array whose tasks DAGMan submits one by one. Its submit file queues one job, and reads
 * the task's index and row from macros that are put before it.
 *
 * @param position that of the job in its workflow
 */
public record NodeTasks(int position) implements JobSpec.Extension {
  /** The marked job, without the throttle, which is DAGMan's to keep. */
  public static JobSpec mark(JobSpec job, int position) {
    String indices = Jobs.array(job).orElseThrow().toString().replaceFirst("%.*", "");
    return job.toBuilder().array(ArraySpec.parse(indices)).with(new NodeTasks(position)).build();
  }

  /** Gives, by index, the lines that define a task's macros. */
  public static IntFunction<List<String>> macros(JobSpec job) {
    return new QueueStatement(job, /* isNative= */ false)::macrosOf;
  }

  /** Each task is a cluster, so the id that they share is made from that of the DAG. */
  String arrayId() {
    return "$(DAGManJobId)-" + position;
  }
}
