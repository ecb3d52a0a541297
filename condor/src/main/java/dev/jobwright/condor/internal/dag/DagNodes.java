package dev.jobwright.condor.internal.dag;

import dev.jobwright.core.After;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The nodes of a workflow's DAG. DAGMan has no edges between the tasks of two nodes, so an array
 * that is paired with another has a node for each task.
 */
final class DagNodes {
  /**
   * One node.
   *
   * @param job the position of the job that it runs; empty if it only joins its parents
   * @param task the index of the one task that it runs
   */
  record Node(String name, OptionalInt job, OptionalInt task, List<Parent> parents) {}

  /** A node that another waits for, and how it has to end. */
  record Parent(String name, After.Outcome on) {}

  private final WorkflowGraph graph;
  private final List<String> names;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Integer, BitSet> tasks = new HashMap<>();
  private final boolean gated;

  /** The paired jobs that something waits for as a whole. */
  private final Set<Integer> joined = new HashSet<>();

  DagNodes(WorkflowGraph graph, List<String> names) {
    this.graph = graph;
    this.names = names;
    this.gated =
        jobs()
            .anyMatch(
                job -> graph.edges(job).stream().anyMatch(e -> e.on() != After.Outcome.SUCCESS));
    jobs().forEach(this::addJob);
    if (gated) {
      List<Parent> all = jobs().mapToObj(this::forVerdict).toList();
      nodes.add(new Node(DagNames.VERDICT, OptionalInt.empty(), OptionalInt.empty(), all));
    }
    joined.stream().sorted().forEach(this::addJoin);
  }

  List<Node> all() {
    return nodes;
  }

  /**
   * Whether scripts decide which nodes run. DAGMan itself never runs a node after one that failed,
   * so every node then counts as done, and a last one fails in their place.
   */
  boolean isGated() {
    return gated;
  }

  private void addJob(int job) {
    if (!graph.isPaired(job)) {
      nodes.add(
          new Node(names.get(job), OptionalInt.of(job), OptionalInt.empty(), parents(job, 0)));
      return;
    }
    indices(job)
        .mapToObj(
            i -> new Node(task(job, i), OptionalInt.of(job), OptionalInt.of(i), parents(job, i)))
        .forEach(nodes::add);
  }

  private void addJoin(int job) {
    List<Parent> all =
        indices(job)
            .mapToObj(index -> new Parent(task(job, index), After.Outcome.SUCCESS))
            .toList();
    nodes.add(new Node(whole(job), OptionalInt.empty(), OptionalInt.empty(), all));
  }

  private List<Parent> parents(int job, int index) {
    List<Parent> parents = new ArrayList<>();
    for (Edge edge : graph.edges(job)) {
      if (edge.each() && !hasTask(edge.parent(), index)) {
        continue; // In a resumed run, that task has succeeded already.
      }
      String name = edge.each() ? task(edge.parent(), index) : awaited(edge.parent());
      parents.add(new Parent(name, edge.on()));
    }
    return parents;
  }

  private boolean hasTask(int job, int index) {
    return tasks
        .computeIfAbsent(job, any -> indices(job).collect(BitSet::new, BitSet::set, BitSet::or))
        .get(index);
  }

  /** A handler runs only if another job has failed, so its own end decides nothing. */
  private Parent forVerdict(int job) {
    return new Parent(
        awaited(job), graph.isHandler(job) ? After.Outcome.ANY : After.Outcome.SUCCESS);
  }

  private String awaited(int job) {
    if (!graph.isPaired(job)) {
      return names.get(job);
    }
    joined.add(job);
    return whole(job);
  }

  private String whole(int job) {
    return DagNames.join(names.get(job));
  }

  private String task(int job, int index) {
    return DagNames.task(names.get(job), index);
  }

  private IntStream indices(int job) {
    return Jobs.array(graph.job(job)).orElseThrow().indices();
  }

  private IntStream jobs() {
    return IntStream.range(0, graph.size());
  }
}
