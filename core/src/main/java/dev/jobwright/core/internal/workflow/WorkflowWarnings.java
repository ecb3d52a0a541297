package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is likely to be a mistake in how a workflow's jobs go together. */
final class WorkflowWarnings {
  private final WorkflowGraph graph;
  private final Report report;
  private final Map<String, Integer> logWriters = new HashMap<>();
  private final Set<String> logsWarnedOf = new HashSet<>();

  private WorkflowWarnings(WorkflowGraph graph, Report report) {
    this.graph = graph;
    this.report = report;
  }

  static void report(WorkflowGraph graph, Report report) {
    WorkflowWarnings warnings = new WorkflowWarnings(graph, report);
    for (int job = 0; job < graph.size(); job++) {
      warnings.checkLog(job, "stdout", graph.job(job).stdout());
      warnings.checkLog(job, "stderr", graph.job(job).stderr());
      warnings.checkConditions(job);
    }
  }

  private void checkLog(int position, String key, Optional<Word> log) {
    JobSpec job = graph.job(position);
    Optional<String> file =
        log.filter(path -> !Words.leadingText(path).startsWith("/dev/"))
            .map(path -> Words.named(TaskPaths.within(job.workdir(), path), job.name()))
            .filter(path -> !TaskPaths.mayBeUnique(path))
            .filter(path -> !Words.contains(path, WordPart.Kind.ARRAY_ID))
            .map(path -> Jobs.plainPath(ofFirstTask(job, path)));
    if (file.isEmpty()) {
      return;
    }
    int first = logWriters.computeIfAbsent(file.get(), any -> position);
    if (first != position && logsWarnedOf.add(file.get())) {
      report.warning(
          CoreCode.CONFLICT,
          WorkflowGraph.field(position) + "." + key,
          "%s is also the log of %s, and each job empties it"
              .formatted(Report.quote(file.get()), Report.quote(graph.job(first).name())),
          "put ${job.name} in its name");
    }
  }

  private static Word ofFirstTask(JobSpec job, Word path) {
    int index = Jobs.array(job).map(array -> array.indices().findFirst().orElse(0)).orElse(0);
    return Words.replace(
        index < job.rows().size() ? TaskPaths.inRow(job, path, index) : path,
        part ->
            part.kind() == WordPart.Kind.ARRAY_INDEX
                ? Word.text(Integer.toString(index))
                : Words.of(part));
  }

  private void checkConditions(int job) {
    List<Edge> edges = graph.edges(job);
    List<Integer> mustFail =
        edges.stream().filter(edge -> edge.on() == Outcome.FAILURE).map(Edge::parent).toList();
    if (mustFail.isEmpty()) {
      return;
    }
    Set<Integer> mustSucceed = mustSucceed(edges);
    mustFail.stream()
        .filter(mustSucceed::contains)
        .findFirst()
        .ifPresent(
            both ->
                report.warning(
                    CoreCode.CONFLICT,
                    WorkflowGraph.field(job) + ".after",
                    "the job can never run: it needs "
                        + Report.quote(graph.job(both).name())
                        + " both to succeed and to fail",
                    "a job waits for all of its \"after\"; for either outcome, use \"on: any\""));
  }

  /** The jobs all of whose tasks have succeeded once these edges are met. */
  private Set<Integer> mustSucceed(List<Edge> edges) {
    Set<Integer> found = new HashSet<>();
    Deque<Edge> open = new ArrayDeque<>(edges.stream().filter(Edge::isPlain).toList());
    while (!open.isEmpty()) {
      int parent = open.remove().parent();
      if (found.add(parent)) {
        graph.edges(parent).stream().filter(up -> up.on() == Outcome.SUCCESS).forEach(open::add);
      }
    }
    return found;
  }
}
