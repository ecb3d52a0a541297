package dev.jobwright.testkit;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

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
  private record Job(JobSpec spec, List<JobId> after, Reaction reaction) {}

  /** What was submitted under a key, and the ids of those jobs that are queued, by name. */
  private record Run(Workflow workflow, Map<String, JobId> queued) {}

  private record Watcher(
      List<JobId> ids,
      Consumer<JobStatus> listener,
      Map<JobId, JobStatus> seen,
      CompletableFuture<Map<JobId, JobStatus>> done) {}

  private final Function<JobSpec, List<Diagnostic>> check;
  private final Map<String, Deque<Reaction>> scripts = new HashMap<>();
  private final Map<JobId, Job> jobs = new LinkedHashMap<>();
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
   * Changes the state of a submitted job. Its watchers, and the jobs that wait for it, follow at
   * once.
   *
   * @throws IllegalStateException if the job has ended
   */
  public synchronized void update(JobId id, Reaction reaction) {
    Job job = known(id);
    if (statusOf(id).isFinal()) {
      throw new IllegalStateException("A job that has ended stays so: " + statusOf(id));
    }
    jobs.put(id, new Job(job.spec(), job.after(), reaction));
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
    List<Workflow.Node> order = parentsFirst(workflow);
    Run fresh = new Run(workflow, new LinkedHashMap<>());
    Run run = key.map(given -> runs.computeIfAbsent(given, any -> fresh)).orElse(fresh);
    if (!run.workflow().jobs().equals(workflow.jobs())) {
      throw refusal(
          "conflict",
          "the key belongs to a run whose jobs differ from these",
          "use a new key for new jobs");
    }
    List<Workflow.Node> missing =
        order.stream().filter(node -> !run.queued().containsKey(node.name())).toList();
    missing.forEach(node -> requireParentsAlive(node, run));
    missing.forEach(node -> queue(node, run.queued(), key.isPresent()));
    Map<String, JobId> ids = new LinkedHashMap<>();
    names(workflow).forEach(name -> ids.put(name, Objects.requireNonNull(run.queued().get(name))));
    return SubmittedWorkflow.of(this, ids, warnings);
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
        Reaction cancelled =
            Reaction.state(JobState.CANCELLED).withStdout(stdout(id)).withStderr(stderr(id));
        jobs.put(id, new Job(known(id).spec(), List.of(), cancelled));
      }
    }
    settle();
  }

  @Override
  public synchronized String stdout(JobId id) {
    return hasStarted(known(id)) ? known(id).reaction().stdout : "";
  }

  @Override
  public synchronized String stderr(JobId id) {
    return hasStarted(known(id)) ? known(id).reaction().stderr : "";
  }

  private List<Diagnostic> checked(List<JobSpec> specs) {
    List<Diagnostic> found = specs.stream().flatMap(job -> check.apply(job).stream()).toList();
    if (found.stream().anyMatch(Diagnostic::isError)) {
      throw new RefusedException(found);
    }
    return found;
  }

  private static List<Workflow.Node> parentsFirst(Workflow workflow) {
    List<Workflow.Node> order = new ArrayList<>();
    Set<String> placed = new HashSet<>();
    Deque<Workflow.Node> waiting = new ArrayDeque<>(workflow.jobs());
    while (!waiting.isEmpty()) {
      Workflow.Node node = waiting.remove();
      if (placed.containsAll(node.after())) {
        order.add(node);
        placed.add(node.name());
      } else {
        waiting.add(node);
      }
    }
    return order;
  }

  private static List<String> names(Workflow workflow) {
    return workflow.jobs().stream().map(Workflow.Node::name).toList();
  }

  private static RefusedException refusal(String code, String message, String remedy) {
    return new RefusedException(
        List.of(Diagnostic.of(Diagnostic.Severity.ERROR, code, "key", message, remedy)));
  }

  /** The rest of a run is not queued behind a job that has failed since an earlier call. */
  private void requireParentsAlive(Workflow.Node node, Run run) {
    for (String name : node.after()) {
      JobId parent = run.queued().get(name);
      if (parent != null && statusOf(parent).isFinal() && !statusOf(parent).succeeded()) {
        throw new SubmissionException(
            "a job that the rest waits for has ended: " + statusOf(parent),
            run.queued(),
            /* uncertain= */ false);
      }
    }
  }

  /** Adds the job's id to those that are queued, also if the reply is then lost. */
  private void queue(Workflow.Node node, Map<String, JobId> queued, boolean hasKey) {
    Deque<Reaction> script = scripts.get(node.name());
    Reaction reaction =
        script == null ? Reaction.exit(0) : script.size() > 1 ? script.remove() : script.element();
    JobId id = JobId.of("memory", Integer.toString(jobs.size() + 1));
    if (reaction.reply == Reaction.Reply.REFUSED) {
      throw new SubmissionException(
          reaction.status(id).reason().orElse("refused"), queued, /* uncertain= */ false);
    }
    Job job = new Job(node.job(), node.after().stream().map(queued::get).toList(), reaction);
    jobs.put(id, job);
    statuses.put(id, current(id, job));
    if (reaction.reply == Reaction.Reply.LOST) {
      Map<String, JobId> known = new LinkedHashMap<>(queued);
      queued.put(node.name(), id);
      throw new SubmissionException(
          "the reply to the submission of " + node.name() + " was lost",
          known,
          /* uncertain= */ true,
          /* retryable= */ hasKey);
    }
    queued.put(node.name(), id);
  }

  /** Updates every status. Parents are stored before their children, so one pass is enough. */
  private void settle() {
    jobs.forEach((id, job) -> statuses.put(id, current(id, job)));
    List.copyOf(watchers).forEach(this::inform);
  }

  private JobStatus current(JobId id, Job job) {
    if (hasStarted(job)) {
      return job.reaction().status(id);
    }
    boolean parentFailed =
        job.after().stream()
            .map(this::statusOf)
            .anyMatch(parent -> parent.isFinal() && !parent.succeeded());
    return JobStatus.builder(id, parentFailed ? JobState.SKIPPED : JobState.PENDING).build();
  }

  private boolean hasStarted(Job job) {
    return job.after().stream().allMatch(parent -> statusOf(parent).succeeded());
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

  private Job known(JobId id) {
    Job job = jobs.get(id);
    if (job == null) {
      throw new IllegalArgumentException(id + " was not submitted to this scheduler");
    }
    return job;
  }
}
