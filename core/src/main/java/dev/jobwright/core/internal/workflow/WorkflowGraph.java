package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.After;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A workflow's jobs by their positions, with the edges between them. No method recurses, so a long
 * chain cannot overflow the stack.
 */
public final class WorkflowGraph {
  private static final int MOST_ERRORS = 20;
  private static final int MOST_NAMES_SHOWN = 10;

  private final Workflow workflow;
  private final List<List<Integer>> parents = new ArrayList<>();
  private final List<List<Integer>> children = new ArrayList<>();
  private final List<List<Edge>> edges = new ArrayList<>();
  private final List<Integer> order = new ArrayList<>();
  private final Set<Integer> paired = new HashSet<>();
  private final Set<Integer> handlers = new HashSet<>();

  private WorkflowGraph(Workflow workflow) {
    this.workflow = workflow;
  }

  /** Throws {@link RefusedException} for no job, a repeated or unknown name, or a cycle. */
  public static WorkflowGraph of(Workflow workflow) {
    WorkflowGraph graph = new WorkflowGraph(workflow);
    Report report = new Report(workflow);
    if (workflow.jobs().isEmpty()) {
      report.error(CoreCode.MISSING_VALUE, "jobs", "the workflow has no job", "add at least one");
    }
    graph.link(graph.positions(report), report);
    graph.sort(report);
    report.orThrow();
    if (!graph.isPlain()) {
      graph.addImpliedEdges(report);
      report.orThrow();
    }
    return graph;
  }

  /** The field of the job at this position, without a dot. */
  public static String field(int job) {
    return "jobs[" + job + "]";
  }

  public int size() {
    return parents.size();
  }

  public JobSpec job(int position) {
    return workflow.jobs().get(position).job();
  }

  public List<Integer> parents(int job) {
    return Collections.unmodifiableList(parents.get(job));
  }

  /**
   * All that a scheduler has to wait for: the edges to the job's parents, then those that follow
   * from them. An ancestor may have several.
   */
  public List<Edge> edges(int job) {
    return Collections.unmodifiableList(edges.get(job));
  }

  /** Whether jobs wait only for the success of whole jobs. */
  public boolean isPlain() {
    return edges.stream().flatMap(List::stream).allMatch(Edge::isPlain);
  }

  /** Whether the job's tasks wait for single tasks, or single tasks wait for them. */
  public boolean isPaired(int job) {
    return paired.contains(job) || Rerun.of(job(job)).filter(Rerun::paired).isPresent();
  }

  /** Whether the job runs only after a failure, so that it is skipped if all goes well. */
  public boolean isHandler(int job) {
    return handlers.contains(job);
  }

  /** The names of all such jobs. */
  public Set<String> handlers() {
    return handlers.stream().map(job -> job(job).name()).collect(Collectors.toUnmodifiableSet());
  }

  public List<Integer> children(int job) {
    return Collections.unmodifiableList(children.get(job));
  }

  /** All positions, each after its parents and otherwise as written. */
  public List<Integer> order() {
    return Collections.unmodifiableList(order);
  }

  /**
   * Renders every job, by position. Its diagnostics go to the report under {@code jobs[i]}; a note
   * or warning that many jobs share is given once.
   *
   * @throws RefusedException with the diagnostics of all jobs, if any is an error
   */
  public List<Artifacts> renderEach(Report report, IntFunction<Artifacts> render) {
    List<Artifacts> rendered = new ArrayList<>(size());
    Set<String> said = new HashSet<>();
    for (int job = 0; job < size(); job++) {
      List<Diagnostic> found;
      try {
        Artifacts files = render.apply(job);
        rendered.add(files);
        found = files.warnings();
      } catch (RefusedException e) {
        found = e.diagnostics();
      }
      for (Diagnostic one : found) {
        if (one.isError() || said.add(one.field() + one.message())) {
          String field = field(job) + (one.field().isEmpty() ? "" : "." + one.field());
          report.add(Finding.from(one).about(field));
        }
      }
    }
    WorkflowWarnings.report(this, report);
    report.orThrow();
    return rendered;
  }

  private Map<String, Integer> positions(Report report) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    int errors = 0;
    for (int job = 0; job < workflow.jobs().size(); job++) {
      parents.add(new ArrayList<>());
      children.add(new ArrayList<>());
      edges.add(new ArrayList<>());
      Integer first = positions.putIfAbsent(job(job).name(), job);
      if (first != null && errors++ < MOST_ERRORS) {
        report.error(
            CoreCode.CONFLICT,
            field(job) + ".name",
            Report.quote(job(job).name()) + " is also the name of " + field(first),
            "give each job a name of its own");
      }
    }
    return positions;
  }

  private void link(Map<String, Integer> positions, Report report) {
    int errors = 0;
    for (int job = 0; job < size(); job++) {
      Set<String> named = new HashSet<>();
      for (After after : workflow.jobs().get(job).conditions()) {
        String name = after.job();
        Integer parent = positions.get(name);
        if (!named.add(name)) {
          report.error(
              CoreCode.CONFLICT,
              field(job) + ".after",
              "the job waits for " + Report.quote(name) + " in two different ways",
              "keep one of the two");
        } else if (parent != null) {
          edges.get(job).add(new Edge(parent, after.on(), after.isEach()));
          parents.get(job).add(parent);
          children.get(parent).add(job);
        } else if (errors++ < MOST_ERRORS) {
          report.error(
              CoreCode.UNKNOWN_REFERENCE,
              field(job) + ".after",
              "no job is named " + Report.quote(name),
              Spelling.nearest(name, positions.keySet())
                  .map(near -> "did you mean " + near + "?")
                  .orElse(
                      name.contains(",")
                          ? "write several names as a list: [" + name + "]"
                          : "add that job, or remove the name"));
        }
      }
    }
  }

  private void addImpliedEdges(Report report) {
    ImpliedEdges implied = new ImpliedEdges(List.copyOf(edges), order);
    for (int job = 0; job < size(); job++) {
      String field = field(job) + ".after";
      for (Edge edge : edges.get(job)) {
        if (edge.each()) {
          paired.add(job);
          paired.add(edge.parent());
          MatchingTasks.check(job(job), job(edge.parent()), field, report);
        } else if (edge.on() != After.Outcome.ANY
            && implied.triggers(edge.parent()).stream().anyMatch(Edge::each)) {
          report.error(
              CoreCode.CONFLICT,
              field,
              Report.quote(job(edge.parent()).name())
                  + " runs only for the rows that failed, so as a whole it neither succeeds nor"
                  + " fails",
              "wait for it with \"each: true\" or \"on: any\"");
        }
      }
      if (!implied.triggers(job).isEmpty()) {
        handlers.add(job);
      }
      edges.set(job, implied.of(job));
    }
  }

  private void sort(Report report) {
    int[] waitingFor = new int[size()];
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int job = 0; job < size(); job++) {
      waitingFor[job] = parents.get(job).size();
      if (waitingFor[job] == 0) {
        ready.add(job);
      }
    }
    while (!ready.isEmpty()) {
      int job = ready.remove();
      order.add(job);
      for (int child : children.get(job)) {
        if (--waitingFor[child] == 0) {
          ready.add(child);
        }
      }
    }
    if (order.size() < size()) {
      reportCycle(waitingFor, report);
    }
  }

  /** Every unsorted job has an unsorted parent, so following those parents leads into a cycle. */
  private void reportCycle(int[] waitingFor, Report report) {
    Set<Integer> path = new LinkedHashSet<>();
    int job = IntStream.range(0, size()).filter(i -> waitingFor[i] > 0).findFirst().orElseThrow();
    while (path.add(job)) {
      job = parents.get(job).stream().filter(i -> waitingFor[i] > 0).findFirst().orElseThrow();
    }
    int start = job;
    List<Integer> cycle = path.stream().dropWhile(i -> i != start).toList();
    String names =
        cycle.stream()
            .limit(MOST_NAMES_SHOWN)
            .map(i -> Report.quote(job(i).name()) + " after ")
            .collect(Collectors.joining());
    report.error(
        RunCode.DEPENDENCY_CYCLE,
        field(start) + ".after",
        "the jobs wait for each other: "
            + names
            + (cycle.size() > MOST_NAMES_SHOWN
                ? (cycle.size() - MOST_NAMES_SHOWN) + " more after "
                : "")
            + Report.quote(job(start).name()),
        "remove one of these dependencies");
  }
}
