package dev.jobwright.testkit;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmissionException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Submits to an {@link InMemoryQueue}, following scripts and keeping keys. */
final class InMemoryRuns {
  /** What was submitted, and the ids of those jobs that are queued, by name. */
  record Run(Workflow workflow, Map<String, JobId> queued) {}

  private final InMemoryQueue queue;
  private final Map<String, Deque<Reaction>> scripts = new HashMap<>();
  private final Map<String, Run> runs = new LinkedHashMap<>();
  private int withoutKey;

  InMemoryRuns(InMemoryQueue queue) {
    this.queue = queue;
  }

  void script(String jobName, List<Reaction> reactions) {
    scripts.put(jobName, new ArrayDeque<>(reactions));
  }

  /** The ids by name, in the workflow's order. */
  Map<String, JobId> submit(Optional<String> key, Workflow workflow) {
    if (key.filter(String::isBlank).isPresent()) {
      throw refusal("invalid-value", "key", "the value is empty", "give a value");
    }
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    String folder = key.map(given -> "key " + given).orElseGet(() -> "run " + ++withoutKey);
    Run run = runs.computeIfAbsent(folder, any -> new Run(workflow, new LinkedHashMap<>()));
    if (!run.workflow().jobs().equals(workflow.jobs())) {
      throw refusal(
          "conflict",
          "key",
          "the key belongs to a run whose jobs differ from these",
          "use a new key for new jobs");
    }
    List<Integer> missing =
        parentsFirst(graph).stream()
            .filter(job -> !run.queued().containsKey(graph.job(job).name()))
            .toList();
    missing.forEach(job -> requireParentsAlive(graph, job, run));
    missing.forEach(job -> queue(graph, job, run.queued(), key.isPresent()));
    Map<String, JobId> ids = new LinkedHashMap<>();
    names(workflow).forEach(name -> ids.put(name, Objects.requireNonNull(run.queued().get(name))));
    return ids;
  }

  /** The run that has queued this job. */
  Optional<Run> of(JobId job) {
    return runs.values().stream().filter(run -> run.queued().containsValue(job)).findFirst();
  }

  /** Forgets the runs whose jobs have all ended, and names them. */
  List<String> clean() {
    List<String> ended = new ArrayList<>();
    runs.forEach(
        (folder, run) -> {
          if (run.queued().values().stream().map(queue::status).allMatch(JobStatus::isFinal)) {
            ended.add(folder);
          }
        });
    ended.forEach(runs::remove);
    return ended;
  }

  /** Tests know the ids that follow from this order, which differs from the graph's own. */
  private static List<Integer> parentsFirst(WorkflowGraph graph) {
    Set<Integer> order = new LinkedHashSet<>();
    Deque<Integer> waiting = new ArrayDeque<>(IntStream.range(0, graph.size()).boxed().toList());
    while (!waiting.isEmpty()) {
      int job = waiting.remove();
      (order.containsAll(graph.parents(job)) ? order : waiting).add(job);
    }
    return List.copyOf(order);
  }

  private static List<String> names(Workflow workflow) {
    return workflow.jobs().stream().map(Workflow.Node::name).toList();
  }

  static RefusedException refusal(String code, String field, String message, String remedy) {
    return new RefusedException(
        List.of(Diagnostic.of(Diagnostic.Severity.ERROR, code, field, message, remedy)));
  }

  /** The rest of a run is not queued behind a job that has failed since an earlier call. */
  private void requireParentsAlive(WorkflowGraph graph, int job, Run run) {
    for (Edge edge : graph.edges(job)) {
      JobId parent = run.queued().get(graph.job(edge.parent()).name());
      if (parent != null && Prerequisite.rulesOut(edge.on(), queue.status(parent))) {
        throw new SubmissionException(
            "a job that the rest waits for has ended: " + queue.status(parent),
            run.queued(),
            /* uncertain= */ false);
      }
    }
  }

  /** Adds the job's id to those that are queued, also if the reply is then lost. */
  private void queue(WorkflowGraph graph, int position, Map<String, JobId> queued, boolean hasKey) {
    String name = graph.job(position).name();
    Deque<Reaction> script = scripts.get(name);
    Reaction reaction =
        script == null ? Reaction.exit(0) : script.size() > 1 ? script.remove() : script.element();
    JobId id = queue.nextId();
    if (reaction.reply == Reaction.Reply.REFUSED) {
      throw new SubmissionException(
          reaction.status(id).reason().orElse("refused"), queued, /* uncertain= */ false);
    }
    JobSpec job = graph.job(position);
    SlurmDependencies dependencies = new SlurmDependencies(queue, job);
    List<Prerequisite> awaited = new ArrayList<>();
    awaited.add(
        dependencies
            .read()
            .orElseThrow(
                () ->
                    new SubmissionException(
                        name + " depends on a job that was never submitted",
                        queued,
                        /* uncertain= */ false)));
    for (Edge edge : graph.edges(position)) {
      JobId parent = Objects.requireNonNull(queued.get(graph.job(edge.parent()).name()));
      awaited.add(Prerequisite.of(parent, edge.on(), edge.each()));
    }
    boolean singly = graph.isPaired(position) || dependencies.pairsTasks();
    queue.add(new InMemoryJob(id, job, singly, Prerequisite.all(awaited), reaction, queue::status));
    if (reaction.reply == Reaction.Reply.LOST) {
      Map<String, JobId> known = new LinkedHashMap<>(queued);
      queued.put(name, id);
      throw new SubmissionException(
          "the reply to the submission of " + name + " was lost",
          known,
          /* uncertain= */ true,
          /* retryable= */ hasKey);
    }
    queued.put(name, id);
  }
}
