package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.Usage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Some schedulers hold a job that outgrows its memory, and do not end it. A run in which nothing
 * else can happen is as good as ended.
 */
final class HeldForMemory {
  private HeldForMemory() {}

  /** The jobs that are held so, or wait for one that is. None if any other job has not ended. */
  static List<JobStatus> stuck(Workflow run, Map<String, JobStatus> statuses, Scheduler client) {
    WorkflowGraph graph = WorkflowGraph.of(run);
    List<JobStatus> stuck = new ArrayList<>();
    BitSet blocking = new BitSet();
    for (int job : graph.order()) {
      JobStatus status = statuses.get(graph.job(job).name());
      boolean blocked = graph.parents(job).stream().anyMatch(blocking::get);
      blocking.set(job, blocked);
      if (status != null && !status.isFinal()) {
        blocking.set(job);
        if (!isStuck(status, blocked, client)) {
          return List.of();
        }
        stuck.add(status);
      }
    }
    return stuck;
  }

  private static boolean isStuck(JobStatus job, boolean blocked, Scheduler client) {
    Map<Integer, JobStatus> tasks = job.tasks().isEmpty() ? Map.of(0, job) : job.tasks();
    List<Integer> open =
        tasks.entrySet().stream()
            .filter(task -> !task.getValue().isFinal())
            .filter(task -> !(blocked && task.getValue().state() == JobState.PENDING))
            .map(Map.Entry::getKey)
            .toList();
    if (open.isEmpty()) {
      return true;
    }
    if (!open.stream().allMatch(index -> tasks.getOrDefault(index, job).state() == JobState.HELD)) {
      return false;
    }
    Usage usage = client.usage(job.id());
    Stream<Optional<FailureCause>> causes =
        job.tasks().isEmpty()
            ? Stream.of(usage.cause())
            : open.stream()
                .map(index -> Optional.ofNullable(usage.tasks().get(index)).flatMap(Usage::cause));
    return causes.allMatch(Optional.of(FailureCause.MEMORY)::equals);
  }
}
