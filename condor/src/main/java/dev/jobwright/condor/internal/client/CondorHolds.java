package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.Constraints;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * Holds and releases the jobs of one schedd. {@code condor_hold} kills a job that runs, so it gets
 * a constraint, which the schedd applies at once.
 *
 * @param query gives the current ads of some ids
 */
record CondorHolds(ScheddQueries schedd, Function<List<CondorId>, JobAds> query) {
  private static final int IDS_PER_COMMAND = 500;

  private static final String WAITS = "JobStatus == 1";

  /** A job whose files are being spooled is held for that, and cannot run without them. */
  private static final String IS_HELD = "JobStatus == 5 && HoldReasonCode =!= 16";

  /** The ad of a throttled cluster itself. While it is held, the cluster makes no more jobs. */
  private static final String IS_FACTORY = "(ProcId ?: -1) < 0";

  void hold(Collection<CondorId> ids) {
    apply("condor_hold", WAITS, inQueue(ids, /* held= */ true));
    List<CondorId> tasks = ids.stream().filter(id -> id.proc().isPresent()).toList();
    if (!tasks.isEmpty()) {
      JobAds ads = query.apply(tasks);
      for (CondorId task : tasks) {
        if (ads.of(task).isEmpty() && ads.willMake(task)) {
          throw SchedulerException.permanent(
              task.toJobId()
                  + " is not in the queue yet; a task that a throttle holds back can be held only"
                  + " with its whole array");
        }
      }
    }
  }

  void release(Collection<CondorId> ids) {
    apply("condor_release", IS_HELD, inQueue(ids, /* held= */ false));
  }

  /** Marks the nodes that DAGMan has yet to submit, and gives the jobs that are in the queue. */
  private List<CondorId> inQueue(Collection<CondorId> ids, boolean held) {
    List<CondorId> jobs = new ArrayList<>(ids.stream().filter(id -> id.node().isEmpty()).toList());
    List<CondorId> asked = ids.stream().filter(id -> id.node().isPresent()).toList();
    if (asked.isEmpty()) {
      return jobs;
    }
    List<CondorId> nodes = new ArrayList<>();
    DagProgress.read(schedd.host(), query.apply(asked), asked)
        .forEach(
            (dag, progress) -> {
              List<CondorId> own =
                  asked.stream()
                      .filter(id -> id.cluster() == dag)
                      .flatMap(id -> progress.nodesOf(id).stream())
                      .toList();
              progress.setHeld(schedd.host(), own, held);
              nodes.addAll(own);
            });
    // DAGMan may have submitted one since the first query.
    JobAds now = query.apply(nodes);
    nodes.forEach(node -> now.cluster(node).map(node::whole).ifPresent(jobs::add));
    return jobs;
  }

  private void apply(String tool, String state, List<CondorId> jobs) {
    for (List<CondorId> batch : Copies.inBatches(jobs, IDS_PER_COMMAND)) {
      String which = Constraints.anyOf(batch);
      String constraint = which + " && (" + IS_FACTORY + " || " + state + ")";
      Reply reply = schedd.schedd().run(schedd.host(), tool, List.of("-constraint", constraint));
      if (reply.isLost() || reply.isPermanentFailure()) {
        throw reply.failure();
      }
      // The tools fail alike if no job is in that state, and if they may not change one that is.
      if (!reply.succeeded() && !schedd.queue(which + " && " + state).isEmpty()) {
        throw reply.failure();
      }
    }
  }
}
