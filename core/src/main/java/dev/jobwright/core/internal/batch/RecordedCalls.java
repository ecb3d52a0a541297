package dev.jobwright.core.internal.batch;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.workflow.Edge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns calls into those for a scheduler that forgets ended jobs. Each script gets its {@link
 * Frame}, whose gate decides whether the job runs. The scheduler is left with the order, and with
 * those conditions that it gets exactly right, so that a doomed job need not wait for its turn.
 */
final class RecordedCalls<R extends BatchRequest> {
  private final Recording<R> recording;
  private final Map<Integer, Calls.Call<R>> byNumber = new HashMap<>();

  /**
   * The calls that the scheduler must not delete, since what would go with them may have to run.
   */
  private final Set<Integer> needed = new HashSet<>();

  private RecordedCalls(Recording<R> recording, List<Calls.Call<R>> calls) {
    this.recording = recording;
    calls.forEach(call -> byNumber.put(call.number(), call));
    for (int at = calls.size() - 1; at >= 0; at--) {
      Calls.Call<R> call = calls.get(at);
      for (Edge edge : call.parents()) {
        if (edge.on() != Outcome.SUCCESS || needed.contains(call.number())) {
          needed.add(edge.parent());
        }
      }
    }
  }

  /**
   * The same calls, in the same order.
   *
   * @param folder the run's, if it is known yet
   */
  static <R extends BatchRequest> List<Calls.Call<R>> of(
      BatchDialect<R> dialect,
      Recording<R> recording,
      List<Calls.Call<R>> calls,
      Optional<String> folder) {
    RecordedCalls<R> all = new RecordedCalls<>(recording, calls);
    Frame<R> frame = new Frame<>(dialect, recording, all.byNumber, folder);
    return calls.stream().map(call -> frame.around(call, all.queuedEdges(call))).toList();
  }

  /** One for each parent. Here an edge's tasks are the scheduler's numbers, if it is an array. */
  private List<Edge> queuedEdges(Calls.Call<R> call) {
    Map<Integer, Edge> edges = new LinkedHashMap<>();
    for (Edge edge : call.parents()) {
      Calls.Call<R> parent = byNumber.getOrDefault(edge.parent(), call);
      Optional<ArraySpec> numbers = recording.taskNumbers(parent.script().request());
      boolean each = edge.each() && edge.tasks().isEmpty() && recording.pairsTasks();
      Outcome on = isExact(edge, call, parent) ? edge.on() : Outcome.ANY;
      edges.merge(edge.parent(), new Edge(edge.parent(), on, each, numbers), RecordedCalls::both);
    }
    return new ArrayList<>(edges.values());
  }

  private boolean isExact(Edge edge, Calls.Call<R> child, Calls.Call<R> parent) {
    if (!recording.deletesDoomedJobs() || needed.contains(child.number())) {
      return false;
    }
    R request = parent.script().request();
    boolean isArray = recording.taskNumbers(request).isPresent();
    if (edge.each() && isArray) {
      return false;
    }
    // An array whose waiting tasks were deleted may count as a success, and any part may fail.
    boolean isSingle = edge.each() || Jobs.array(request.job()).isEmpty();
    return edge.on() == Outcome.SUCCESS || isSingle;
  }

  /** The gate checks whatever this leaves out. */
  private static Edge both(Edge one, Edge other) {
    return one.each() || (one.on() == Outcome.ANY && !other.each()) ? other : one;
  }
}
