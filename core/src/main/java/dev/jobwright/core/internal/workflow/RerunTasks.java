package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.After;
import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The tasks of an ended workflow that run again: those that did not succeed, and all that follow
 * them. Jobs are known by their positions. One that is no array has a single task, of index 0.
 */
public final class RerunTasks {
  private final WorkflowGraph graph;
  private final List<BitSet> again;

  /** By job: the tasks that wait for a failure which can no longer happen. */
  private final List<BitSet> needless;

  /** By job: the tasks that run again only because they did not succeed. */
  private final List<BitSet> unsuccessful;

  /** The function gives the indices of a job's tasks that have succeeded. */
  public RerunTasks(WorkflowGraph graph, IntFunction<BitSet> succeeded) {
    this.graph = graph;
    BitSet none = new BitSet();
    this.again = new ArrayList<>(Collections.nCopies(graph.size(), none));
    this.needless = new ArrayList<>(again);
    this.unsuccessful = new ArrayList<>(again);
    graph.order().forEach(job -> choose(job, succeeded.apply(job)));
  }

  public boolean runsAgain(int job) {
    return !again.get(job).isEmpty();
  }

  /** Whether the job is a failure handler for which nothing that runs again can give cause. */
  public boolean isNeedless(int job) {
    return !runsAgain(job) && !needless.get(job).isEmpty();
  }

  /** The tasks that would not run again if they had succeeded. */
  public BitSet unsuccessful(int job) {
    return (BitSet) unsuccessful.get(job).clone();
  }

  /** The job with only the tasks that run again. */
  public JobSpec narrowed(int position) {
    JobSpec job = graph.job(position);
    Optional<ArraySpec> whole = Rerun.wholeArray(job);
    if (whole.isEmpty()) {
      return job;
    }
    ArraySpec some = ArrayPart.asRanges(again.get(position).stream().toArray());
    return job.toBuilder()
        .array(whole.get().throttle().stream().mapToObj(some::withThrottle).findAny().orElse(some))
        .with(new Rerun(whole.get(), graph.isPaired(position)))
        .build();
  }

  /** What the job still has to wait for. */
  public List<After> conditions(int job) {
    List<Edge> edges = graph.edges(job);
    int written = graph.parents(job).size();
    Map<Integer, Edge> kept = new LinkedHashMap<>();
    edges.subList(0, written).stream()
        .filter(edge -> runsAgain(edge.parent()))
        .forEach(edge -> kept.put(edge.parent(), edge));
    if (graph.parents(job).stream().anyMatch(this::isNeedless)) {
      // A clean-up after a handler that drops out still waits for all before that handler.
      edges.subList(written, edges.size()).stream()
          .filter(edge -> edge.on() == Outcome.ANY && runsAgain(edge.parent()))
          .sorted(Comparator.comparing(Edge::each))
          .forEach(edge -> kept.putIfAbsent(edge.parent(), edge));
    }
    return kept.values().stream()
        .map(edge -> Edge.condition(graph.job(edge.parent()).name(), edge.on(), edge.each()))
        .toList();
  }

  private void choose(int job, BitSet succeeded) {
    BitSet all = new BitSet();
    Jobs.array(graph.job(job))
        .ifPresentOrElse(array -> array.indices().forEach(all::set), () -> all.set(0));
    BitSet possible = (BitSet) all.clone();
    BitSet following = new BitSet();
    for (Edge edge : graph.edges(job)) {
      BitSet behindRerun = behind(edge, again.get(edge.parent()), all);
      following.or(behindRerun);
      if (edge.on() == Outcome.FAILURE) {
        // What has failed runs again, so any other parent has succeeded or was not needed.
        possible.and(behindRerun);
      } else if (edge.on() == Outcome.SUCCESS) {
        possible.andNot(behind(edge, needless.get(edge.parent()), all));
      }
    }
    BitSet own = without(without(possible, succeeded), following);
    following.and(possible);
    following.or(own);
    again.set(job, following);
    unsuccessful.set(job, own);
    needless.set(job, without(all, possible));
  }

  /** Those of a job's tasks that wait, by this edge, for any of these tasks of its parent. */
  private static BitSet behind(Edge edge, BitSet ofParent, BitSet all) {
    return edge.each() || ofParent.isEmpty() ? ofParent : all;
  }

  private static BitSet without(BitSet some, BitSet others) {
    BitSet rest = (BitSet) some.clone();
    rest.andNot(others);
    return rest;
  }
}
