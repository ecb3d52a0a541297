package dev.jobwright.slurm.internal.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The memory of a job on its fullest node. Slurm has no such figure: it has each step's largest
 * task, and the sum over its tasks.
 */
record StepMemory(UsageRow job, List<UsageRow> steps) {

  /** Steps that ran on a node at the same time are added up. It is 0 if none was measured. */
  long peakBytes() {
    // By node, how the amount changes over time.
    Map<String, TreeMap<Long, Long>> changes = new HashMap<>();
    double firstNodesShare = firstNodesShare();
    int jobsNodes = job.nodes().size();
    for (UsageRow step : steps) {
      List<String> nodes = step.nodes();
      long bytes = onFullestNode(step, nodes.size() == jobsNodes ? firstNodesShare : 0);
      // Half seconds give a step that starts and ends in one second a length.
      long start = 2 * step.start().map(Instant::getEpochSecond).orElse(0L);
      long end =
          step.end().map(at -> Math.max(start + 1, 2 * at.getEpochSecond())).orElse(Long.MAX_VALUE);
      for (String node : nodes) {
        TreeMap<Long, Long> ofNode = changes.computeIfAbsent(node, any -> new TreeMap<>());
        ofNode.merge(start, bytes, Long::sum);
        ofNode.merge(end, -bytes, Long::sum);
      }
    }
    long peak = 0;
    for (TreeMap<Long, Long> ofNode : changes.values()) {
      long held = 0;
      for (long change : ofNode.values()) {
        held += change;
        peak = Math.max(peak, held);
      }
    }
    return peak;
  }

  /** What the job was given on a node. The batch step has the share of the first one. */
  long limitBytes() {
    return Math.max(
        job.allocatedBytesPerNode(),
        steps.stream()
            .filter(StepMemory::isBatch)
            .mapToLong(UsageRow::allocatedBytesPerNode)
            .sum());
  }

  /** Whether the job lasted so long, and spent at least half of its time outside shorter steps. */
  boolean stepsLasted(Duration least) {
    Duration whole = job.elapsed().orElse(Duration.ZERO);
    Duration brief =
        steps.stream()
            .filter(step -> !isBatch(step) && !step.stepName().equals("extern"))
            .flatMap(step -> step.elapsed().stream())
            .filter(time -> time.compareTo(least) < 0)
            .reduce(Duration.ZERO, Duration::plus);
    return whole.compareTo(least) >= 0 && brief.multipliedBy(2).compareTo(whole) <= 0;
  }

  /** Whether a step that was killed is sure to have had more on some node than it was given. */
  boolean killedStepWasOver() {
    long limit = limitBytes();
    for (UsageRow step : steps) {
      int nodes = Math.max(1, step.nodes().size());
      long least = Math.max(step.largestTaskBytes(), step.allTasksBytes() / nodes);
      long given =
          nodes == 1 && step.allocatedBytesPerNode() > 0 ? step.allocatedBytesPerNode() : limit;
      if (step.row().exit().equals("0:9") && given > 0 && least > given) {
        return true;
      }
    }
    return false;
  }

  /** Slurm does not record where the tasks ran. It fills the first nodes first. */
  private static long onFullestNode(UsageRow step, double firstNodesShare) {
    int nodes = Math.max(1, step.nodes().size());
    long even = (step.tasks() + nodes - 1) / nodes;
    long byCpus = Math.min(step.tasks() - nodes + 1, Math.round(step.tasks() * firstNodesShare));
    return nodes == 1
        ? step.allTasksBytes()
        : Math.min(step.allTasksBytes(), step.largestTaskBytes() * Math.max(even, byCpus));
  }

  private double firstNodesShare() {
    long first = steps.stream().filter(StepMemory::isBatch).mapToLong(UsageRow::cpus).sum();
    return job.cpus() == 0 ? 0 : (double) first / job.cpus();
  }

  private static boolean isBatch(UsageRow step) {
    return step.stepName().equals("batch");
  }
}
