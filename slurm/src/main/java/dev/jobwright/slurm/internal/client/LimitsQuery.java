package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.ScontrolRecord;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import java.util.List;
import java.util.Optional;

/** Asks the controller what it takes as one array. */
final class LimitsQuery {
  /** Where {@code MaxArraySize} has its default. */
  static final ArrayLimits DEFAULT = new ArrayLimits(1000, Integer.MAX_VALUE);

  private LimitsQuery() {}

  /**
   * Empty if {@code scontrol} is missing, barred or says nothing of arrays.
   *
   * @throws SchedulerException if the host or the controller may answer later
   */
  static Optional<ArrayLimits> of(SlurmCommands commands, String cluster) {
    Reply reply = commands.run("scontrol", cluster, List.of("show", "config"));
    if (reply.isLost() || (!reply.succeeded() && SlurmQueue.isUnanswered(reply.err()))) {
      throw SlurmCommands.failure(reply);
    }
    ScontrolRecord config = ScontrolRecord.config(reply.out());
    return config.positive("MaxArraySize").stream()
        .mapToObj(
            size ->
                new ArrayLimits(
                    size - 1,
                    config.schedulerParameter("max_array_tasks").orElse(size),
                    config.schedulerParameter("max_script_size")))
        .findFirst();
  }
}
