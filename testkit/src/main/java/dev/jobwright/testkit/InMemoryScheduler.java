package dev.jobwright.testkit;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
  private final Function<JobSpec, List<Diagnostic>> check;
  private final InMemoryQueue queue = new InMemoryQueue();
  private final InMemoryRuns runs = new InMemoryRuns(queue);
  private final InMemoryResumer resumer = new InMemoryResumer(this, queue, runs);
  private final Deque<String> queryFailures = new ArrayDeque<>();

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
    runs.script(jobName, Stream.concat(Stream.of(first), Stream.of(later)).toList());
    return this;
  }

  /**
   * From now on its ids look like those of the named scheduler, such as {@code slurm:1}. Some code
   * needs that, such as {@code Dependency.afterOk(id)}.
   *
   * @return this scheduler
   * @throws IllegalStateException after the first submission
   */
  public synchronized InMemoryScheduler usingIdsOf(String scheduler) {
    queue.nameIds(scheduler);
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
    InMemoryJob job = queue.job(id);
    if (queue.status(id).isFinal()) {
      throw new IllegalStateException("A job that has ended stays so: " + queue.status(id));
    }
    queue.change(List.of(id), (any, asked) -> job.react(asked, reaction));
  }

  /** The jobs that were queued, by id, in order. */
  public synchronized Map<JobId, JobSpec> submitted() {
    Map<JobId, JobSpec> specs = new LinkedHashMap<>();
    queue.jobs().forEach(job -> specs.put(job.id(), job.spec()));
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
    List<Diagnostic> warnings = checked(workflow.jobs().stream().map(Workflow.Node::job).toList());
    return SubmittedWorkflow.of(this, workflow, runs.submit(key, workflow), warnings);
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
    ids.forEach(id -> asked.put(id, queue.status(id)));
    return Collections.unmodifiableMap(asked);
  }

  /** The listener is called on the thread that causes the change. */
  @Override
  public synchronized CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    return queue.watch(ids, listener);
  }

  @Override
  public synchronized void cancel(Collection<JobId> ids) {
    queue.change(ids, InMemoryJob::cancel);
  }

  @Override
  public synchronized void hold(Collection<JobId> ids) {
    queue.change(ids, InMemoryJob::hold);
  }

  @Override
  public synchronized void release(Collection<JobId> ids) {
    queue.change(ids, InMemoryJob::release);
  }

  @Override
  public synchronized List<ListedJob> list() {
    return queue.jobs().stream()
        .map(job -> ListedJob.of(job.spec().name(), queue.status(job.id())))
        .filter(job -> !job.status().isFinal())
        .toList();
  }

  @Override
  public synchronized String stdout(JobId id) {
    return started(id).map(reaction -> reaction.stdout).collect(Collectors.joining());
  }

  @Override
  public synchronized String stderr(JobId id) {
    return started(id).map(reaction -> reaction.stderr).collect(Collectors.joining());
  }

  @Override
  public synchronized LogChunk readLogs(JobId id, LogPosition from) {
    return InMemoryLogs.read(queue.job(id).started(id), from, queue.status(id).isFinal());
  }

  @Override
  public synchronized Usage usage(JobId id) {
    return queue.job(id).usage(id);
  }

  /**
   * A declared output that the job's reaction does not {@linkplain Reaction#withOutputFile have} is
   * missing.
   */
  @Override
  public synchronized List<Path> fetch(JobId id, Path into) {
    return InMemoryOutputs.fetch(resumer.attempts(id), queue.job(id).taskOf(id), into);
  }

  /** Each job that runs again takes its next reaction. The check sets the limits of growth. */
  @Override
  public synchronized SubmittedWorkflow resume(JobId id, ResumeOption... options) {
    return resumer.resume(id, Set.copyOf(List.of(options)));
  }

  /** There are no folders here, so it returns a name for each run. */
  @Override
  public synchronized List<String> clean() {
    return runs.clean();
  }

  @Override
  public synchronized String toString() {
    return "In-memory scheduler with " + queue.jobs().size() + " jobs";
  }

  private Stream<Reaction> started(JobId id) {
    return queue.job(id).started(id).values().stream();
  }

  private List<Diagnostic> checked(List<JobSpec> specs) {
    List<Diagnostic> found = specs.stream().flatMap(job -> check.apply(job).stream()).toList();
    if (found.stream().anyMatch(Diagnostic::isError)) {
      throw new RefusedException(found);
    }
    return found;
  }
}
