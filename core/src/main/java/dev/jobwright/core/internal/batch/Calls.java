package dev.jobwright.core.internal.batch;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.workflow.Edge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * The calls of the submit program that queue some jobs. An array in parts takes several, and what
 * waits for it has to wait for those.
 */
final class Calls<R extends BatchRequest> {
  /**
   * One call.
   *
   * @param number the job's position for its first call; the others count on after the last job
   * @param parents edges to the numbers of earlier calls
   * @param before shell code that has to succeed first
   */
  record Call<R extends BatchRequest>(
      int number,
      SubmitScript.Job<R> job,
      BatchScript.Part<R> script,
      List<Edge> parents,
      boolean held,
      boolean isGate,
      Optional<String> before) {
    /** The name of its script in a run's folder. */
    String fileName(BatchDialect<R> dialect) {
      String part = isGate ? ".outcome" : part() == 0 ? "" : "." + part();
      return job.position() + part + "-" + TextFile.stem(job.name()) + dialect.extension();
    }

    /** Counts the parts of an array from 0. */
    int part() {
      return script.tasks().map(ArrayPart::number).orElse(0);
    }

    /**
     * Shell code that calls the submit program, up to where the script follows.
     *
     * @param ids gives shell code for the id that the call of a number has got
     */
    String command(BatchDialect<R> dialect, List<Prerequisite> open, IntFunction<String> ids) {
      String command = dialect.submitCommand(script.request(), open, held);
      return part() == 0
          ? command
          : dialect
              .arrays()
              .orElseThrow()
              .laterPart(script.request(), command, ids.apply(job.position()));
    }
  }

  /** The part of the array at this position whose indices begin at the offset. */
  private record Block(int position, int offset) {}

  private final BatchDialect<R> dialect;
  private final List<Call<R>> calls = new ArrayList<>();

  /** The numbers of each job's parts, by its position. */
  private final Map<Integer, List<Integer>> parts = new HashMap<>();

  private final Map<Block, Call<R>> blocks = new HashMap<>();
  private final Map<Integer, Integer> gates = new HashMap<>();
  private int nextNumber;

  private Calls(BatchDialect<R> dialect, int jobs) {
    this.dialect = dialect;
    this.nextNumber = jobs;
  }

  /**
   * In the order of the jobs, which has parents first.
   *
   * @param folder the run's, if there is one
   */
  static <R extends BatchRequest> List<Call<R>> of(
      BatchDialect<R> dialect, List<SubmitScript.Job<R>> jobs, Optional<String> folder) {
    List<Call<R>> calls = unframed(dialect, jobs);
    return dialect
        .recording()
        .map(recording -> RecordedCalls.of(dialect, recording, calls, folder))
        .orElse(calls);
  }

  /** How many empty jobs these need. */
  static <R extends BatchRequest> long gates(
      BatchDialect<R> dialect, List<SubmitScript.Job<R>> jobs) {
    return unframed(dialect, jobs).stream().filter(Call::isGate).count();
  }

  private static <R extends BatchRequest> List<Call<R>> unframed(
      BatchDialect<R> dialect, List<SubmitScript.Job<R>> jobs) {
    Set<Integer> watched =
        jobs.stream()
            .flatMap(job -> job.parents().stream())
            .filter(edge -> edge.on() == Outcome.FAILURE && !edge.each())
            .map(Edge::parent)
            .collect(Collectors.toSet());
    Calls<R> all = new Calls<>(dialect, jobs.size());
    for (SubmitScript.Job<R> job : jobs) {
      all.addParts(job);
      if (job.script().parts().size() > 1
          && watched.contains(job.position())
          && dialect.recording().isEmpty()) {
        all.addGate(job);
      }
    }
    return all.calls;
  }

  private void addParts(SubmitScript.Job<R> job) {
    List<Integer> own = new ArrayList<>(1);
    // Like a workflow's first jobs, no part starts until all are queued.
    boolean held =
        job.held() || (job.script().parts().size() > 1 && !dialect.asksForHold(job.request()));
    for (BatchScript.Part<R> part : job.script().parts()) {
      List<Edge> edges = new ArrayList<>();
      job.parents().forEach(edge -> addEdges(edge, part, edges));
      for (int previous : part.tasks().map(ArrayPart::previous).orElse(List.of())) {
        edges.add(new Edge(own.get(previous), Outcome.ANY, false));
      }
      int number = own.isEmpty() ? job.position() : nextNumber++;
      own.add(number);
      calls.add(
          new Call<>(number, job, part, edges, held && edges.isEmpty(), false, Optional.empty()));
      if (Jobs.array(job.request().job()).isPresent()) {
        blocks.put(new Block(job.position(), offset(part)), calls.get(calls.size() - 1));
      }
    }
    parts.put(job.position(), own);
  }

  /**
   * Dependencies cannot say "all parts have ended, and one has failed". So an empty job waits for
   * all of them to succeed, and its removal tells that one has not.
   */
  private void addGate(SubmitScript.Job<R> job) {
    List<Edge> edges =
        partsOf(job.position()).stream().map(one -> new Edge(one, Outcome.SUCCESS, false)).toList();
    gates.put(job.position(), nextNumber);
    BatchScript.Part<R> script = dialect.arrays().orElseThrow().emptyJob(job.request());
    calls.add(new Call<>(nextNumber++, job, script, edges, false, true, Optional.empty()));
  }

  private void addEdges(Edge edge, BatchScript.Part<R> part, List<Edge> edges) {
    List<Integer> all = partsOf(edge.parent());
    Optional<Integer> gate = Optional.ofNullable(gates.get(edge.parent()));
    if (edge.each()) {
      // In a resumed run, the parent may have other tasks in this block, or none.
      Call<R> parent = blocks.get(new Block(edge.parent(), offset(part)));
      if (parent != null) {
        Optional<ArraySpec> tasks =
            Optional.of(indices(parent.script())).filter(other -> differ(other, indices(part)));
        edges.add(new Edge(parent.number(), edge.on(), true, tasks));
      }
    } else if (edge.on() == Outcome.FAILURE && gate.isPresent()) {
      edges.add(edge.withParent(gate.get()));
      all.forEach(one -> edges.add(new Edge(one, Outcome.ANY, false)));
    } else {
      all.forEach(one -> edges.add(edge.withParent(one)));
    }
  }

  private static int offset(BatchScript.Part<?> part) {
    return part.tasks().map(ArrayPart::offset).orElse(0);
  }

  /** As the scheduler knows them. */
  private static ArraySpec indices(BatchScript.Part<?> part) {
    return part.tasks()
        .map(ArrayPart::indices)
        .orElseGet(() -> Jobs.array(part.request().job()).orElseThrow());
  }

  private static boolean differ(ArraySpec one, ArraySpec other) {
    return !Arrays.equals(one.indices().toArray(), other.indices().toArray());
  }

  private List<Integer> partsOf(int position) {
    return parts.getOrDefault(position, List.of());
  }
}
