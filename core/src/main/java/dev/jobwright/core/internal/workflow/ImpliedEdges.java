package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.After.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Adds the edges that make "failure" and "any" mean what users expect, on a scheduler that knows
 * only whether a parent has ended and whether it has succeeded.
 */
final class ImpliedEdges {
  private final List<List<Edge>> written;

  /** By job: the failures without which it, or a job whose outcome it needs, does not run. */
  private final List<Set<Edge>> triggers;

  /** {@code order} has parents first. */
  ImpliedEdges(List<List<Edge>> written, List<Integer> order) {
    this.written = written;
    this.triggers = new ArrayList<>(Collections.nCopies(written.size(), Set.of()));
    for (int job : order) {
      Set<Edge> found = new LinkedHashSet<>();
      for (Edge edge : written.get(job)) {
        if (edge.on() == Outcome.FAILURE) {
          found.add(edge);
        }
        if (edge.on() != Outcome.ANY) {
          found.addAll(triggers.get(edge.parent()));
        }
      }
      triggers.set(job, found.isEmpty() ? Set.of() : found);
    }
  }

  Set<Edge> triggers(int job) {
    return triggers.get(job);
  }

  /** The job's own edges, then the implied ones. */
  List<Edge> of(int job) {
    List<Edge> own = written.get(job);
    if (own.stream().allMatch(edge -> edge.on() == Outcome.SUCCESS)) {
      return own;
    }
    Set<Edge> all = new LinkedHashSet<>(own);
    // A handler that was not needed is skipped too, and that must not start its own handler.
    own.stream()
        .filter(edge -> edge.on() == Outcome.FAILURE)
        .forEach(edge -> all.addAll(triggers.get(edge.parent())));
    Set<Edge> awaited = new HashSet<>();
    all.forEach(edge -> awaited.add(new Edge(edge.parent(), Outcome.ANY, edge.each())));
    for (Edge end : endsOfAncestors(own)) {
      if (!awaited.contains(new Edge(end.parent(), Outcome.ANY, false)) && awaited.add(end)) {
        all.add(end);
      }
    }
    return List.copyOf(all);
  }

  /**
   * A job may end before its parents do: it is cancelled while it waits, or skipped as soon as one
   * of them fails. A clean-up after it has to wait for those too.
   */
  private Set<Edge> endsOfAncestors(List<Edge> own) {
    Set<Edge> ends = new LinkedHashSet<>();
    Deque<Edge> open = new ArrayDeque<>();
    own.stream().filter(edge -> edge.on() != Outcome.SUCCESS).forEach(open::add);
    while (!open.isEmpty()) {
      Edge below = open.remove();
      for (Edge edge : written.get(below.parent())) {
        Edge end = new Edge(edge.parent(), Outcome.ANY, below.each() && edge.each());
        if (ends.add(end)) {
          open.add(end);
        }
      }
    }
    return ends;
  }
}
