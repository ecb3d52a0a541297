package dev.jobwright.testkit;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.Edge;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A scheduler that runs nothing and does as it is told, for testing your own submission logic.
 * Thread-safe. A job for which there is no script succeeds at once.
 *
 * <pre>{@code
 * InMemoryScheduler scheduler =
 *     InMemoryScheduler.create().script("fit", Reaction.exit(3), Reaction.exit(0));
 * }</pre>
 */
public final class InMemoryScheduler implements Scheduler {
  /** What was submitted under a key, and the ids of those jobs that are queued, by name. */
  private record Run(Workflow workflow, Map<String, JobId> queued) {}

  private record Watcher(
      List<JobId> ids,
      Consumer<JobStatus> listener,
      Map<JobId, JobStatus> seen,
      CompletableFuture<Map<JobId, JobStatus>> done) {}

  private final Function<JobSpec, List<Diagnostic>> check;
  private final Map<String, Deque<Reaction>> scripts = new HashMap<>();
  private final Map<JobId, InMemoryJob> jobs = new LinkedHashMap<>();
  private final Map<JobId, JobStatus> statuses = new HashMap<>();
  private final Map<String, Run> runs = new HashMap<>();
  private final Deque<String> queryFailures = new ArrayDeque<>();
  private final List<Watcher> watchers = new ArrayList<>();

  private InMemoryScheduler(Function<JobSpec, List<Diagnostic>> check) {
    this.check = check;
  }

  /** A scheduler that refuses the jobs which could not run under bash. */
  public static InMemoryScheduler create() {
    return checkingWith(Bash.create()::check);
  }

  /** A scheduler that refuses what this check does, such as {@code Slurm.at(site)::check}. */
  public static InMemoryScheduler checkingWith(Function<JobSpec, List<Diagnostic>> check) {
    return new InMemoryScheduler(check);
  }

  /** Says what happens to each submission of the job with this name, in turn. The last repeats. */
  public synchronized InMemoryScheduler script(String jobName, Reaction first, Reaction... later) {
    Deque<Reaction> script = new ArrayDeque<>(Arrays.asList(later));
    script.addFirst(first);
    scripts.put(jobName, script);
    return this;
  }

  /** Lets the next call of {@link #status} throw a {@link SchedulerException} with this message. */
  public synchronized InMemoryScheduler failNextQuery(String message) {
    queryFailures.add(message);
    return this;
  }

  /**
   * Changes the state of a submitted job, or of one of its tasks. Its watchers, and the jobs that
   * wait for it, follow at once.
   *
   * @throws IllegalStateException if the job has ended
   */
  public synchronized void update(JobId id, Reaction reaction) {
    InMemoryJob job = known(id);
    if (statusOf(id).isFinal()) {
      throw new IllegalStateException("A job that has ended stays so: " + statusOf(id));
    }
    job.react(id, reaction);
    settle();
  }

  /** The jobs that were queued, by id, in order. */
  public synchronized Map<JobId, JobSpec> submitted() {
    Map<JobId, JobSpec> specs = new LinkedHashMap<>();
    jobs.forEach((id, job) -> specs.put(id, job.spec()));
    return Collections.unmodifiableMap(specs);
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    return submit(Optional.empty(), job);
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    return submit(Optional.empty(), workflow);
  }

  /** A job that was refused takes its next reaction when the call is made again. */
  @Override
  public SubmittedJob submitOnce(String key, JobSpec job) {
    return submit(Optional.of(key), job);
  }

  @Override
  public SubmittedWorkflow submitOnce(String key, Workflow workflow) {
    return submit(Optional.of(key), workflow);
  }

  private SubmittedJob submit(Optional<String> key, JobSpec job) {
    SubmittedWorkflow alone = submit(key, Workflow.builder(job.name()).job(job).build());
    return SubmittedJob.of(this, alone.job(job.name()).id(), alone.warnings());
  }

  private synchronized SubmittedWorkflow submit(Optional<String> key, Workflow workflow) {
    if (key.filter(String::isBlank).isPresent()) {
      throw refusal("invalid-value", "the value is empty", "give a value");
    }
    List<Diagnostic> warnings = checked(workflow.jobs().stream().map(Workflow.Node::job).toList());
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Run fresh = new Run(workflow, new LinkedHashMap<>());
    Run run = key.map(given -> runs.computeIfAbsent(given, any -> fresh)).orElse(fresh);
    if (!run.workflow().jobs().equals(workflow.jobs())) {
      throw refusal(
          "conflict",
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
    return SubmittedWorkflow.of(this, workflow, ids, warnings);
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return check.apply(job);
  }

  @Override
  public synchronized Map<JobId, JobStatus> status(Collection<JobId> ids) {
    if (!queryFailures.isEmpty()) {
      throw new SchedulerException(queryFailures.remove());
    }
    Map<JobId, JobStatus> asked = new LinkedHashMap<>();
    ids.forEach(id -> asked.put(id, statusOf(id)));
    return Collections.unmodifiableMap(asked);
  }

  /** The listener is called on the thread that causes the change. */
  @Override
  public synchronized CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    Watcher watcher =
        new Watcher(List.copyOf(ids), listener, new LinkedHashMap<>(), new CompletableFuture<>());
    watchers.add(watcher);
    inform(watcher);
    return watcher.done();
  }

  @Override
  public synchronized void cancel(Collection<JobId> ids) {
    for (JobId id : ids) {
      if (!statusOf(id).isFinal()) {
        known(id).cancel(id);
      }
    }
    settle();
  }

  @Override
  public synchronized String stdout(JobId id) {
    return known(id).log(id, reaction -> reaction.stdout);
  }

  @Override
  public synchronized String stderr(JobId id) {
    return known(id).log(id, reaction -> reaction.stderr);
  }

  private List<Diagnostic> checked(List<JobSpec> specs) {
    List<Diagnostic> found = specs.stream().flatMap(job -> check.apply(job).stream()).toList();
    if (found.stream().anyMatch(Diagnostic::isError)) {
      throw new RefusedException(found);
    }
    return found;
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

  private static RefusedException refusal(String code, String message, String remedy) {
    return new RefusedException(
        List.of(Diagnostic.of(Diagnostic.Severity.ERROR, code, "key", message, remedy)));
  }

  /** The rest of a run is not queued behind a job that has failed since an earlier call. */
  private void requireParentsAlive(WorkflowGraph graph, int job, Run run) {
    for (Edge edge : graph.edges(job)) {
      JobId parent = run.queued().get(graph.job(edge.parent()).name());
      if (parent != null && InMemoryJob.rulesOut(edge, statusOf(parent))) {
        throw new SubmissionException(
            "a job that the rest waits for has ended: " + statusOf(parent),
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
    JobId id = JobId.of("memory", Integer.toString(jobs.size() + 1));
    if (reaction.reply == Reaction.Reply.REFUSED) {
      throw new SubmissionException(
          reaction.status(id).reason().orElse("refused"), queued, /* uncertain= */ false);
    }
    Map<Edge, JobId> parents = new HashMap<>();
    for (Edge edge : graph.edges(position)) {
      parents.put(edge, Objects.requireNonNull(queued.get(graph.job(edge.parent()).name())));
    }
    InMemoryJob job =
        new InMemoryJob(
            id, graph.job(position), graph.isPaired(position), parents, reaction, this::statusOf);
    jobs.put(id, job);
    note(job);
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

  /** Updates every status. Parents are stored before their children, so one pass is enough. */
  private void settle() {
    jobs.values().forEach(this::note);
    List.copyOf(watchers).forEach(this::inform);
  }

  private void note(InMemoryJob job) {
    JobStatus status = job.status();
    statuses.put(status.id(), status);
    status.tasks().values().forEach(task -> statuses.put(task.id(), task));
  }

  private void inform(Watcher watcher) {
    for (JobId id : watcher.ids()) {
      JobStatus status = statusOf(id);
      if (!watcher.done().isDone() && !status.equals(watcher.seen().put(id, status))) {
        watcher.listener().accept(status);
      }
    }
    if (watcher.done().isDone() || watcher.seen().values().stream().allMatch(JobStatus::isFinal)) {
      watchers.remove(watcher);
      watcher.done().complete(Collections.unmodifiableMap(watcher.seen()));
    }
  }

  private JobStatus statusOf(JobId id) {
    JobStatus status = statuses.get(id);
    return status == null ? JobStatus.builder(id, JobState.LOST).build() : status;
  }

  /** The job with this id, or the one that has it as a task. */
  private InMemoryJob known(JobId id) {
    InMemoryJob job = jobs.get(JobId.of(id.scheduler(), id.value().split("_", 2)[0]));
    if (job == null || !statuses.containsKey(id)) {
      throw new IllegalArgumentException(id + " was not submitted to this scheduler");
    }
    return job;
  }
}
