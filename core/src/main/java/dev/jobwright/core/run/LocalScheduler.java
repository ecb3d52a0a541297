package dev.jobwright.core.run;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.local.LocalProvider;
import dev.jobwright.core.internal.report.Require;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs jobs under bash, with arrays, dependencies and time limits, and nothing else installed. A
 * small detached script looks after each submission, so jobs outlive this process as they would on
 * a cluster. Immutable and thread-safe.
 *
 * <pre>{@code
 * SubmittedJob running = LocalScheduler.create().submit(job);
 * JobStatus end = running.await(Duration.ofMinutes(5));
 * String output = running.stdout();
 * }</pre>
 */
public final class LocalScheduler implements Scheduler {

  private final Site site;
  private final Templates templates;
  private final Transport host;
  private final Optional<String> records;
  private final OptionalInt parallelism;
  private final ClusterClient client;

  private LocalScheduler(
      Site site,
      Templates templates,
      Transport host,
      Optional<String> records,
      OptionalInt parallelism) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.host = host;
    this.records = records;
    this.parallelism = parallelism;
    this.client = LocalProvider.connect(site, templates, host, records, parallelism);
  }

  /** On this machine, in the current directory. */
  public static LocalScheduler create() {
    return at(Site.unknown());
  }

  /**
   * Like {@link #create}, with this site's defaults and set-up. The jobs run on this machine even
   * if the site has {@code ssh}, which usually names a login node. Use {@link #via} for another
   * machine.
   */
  public static LocalScheduler at(Site site) {
    return new LocalScheduler(
        site, Templates.standard(), Transport.here(), Optional.empty(), OptionalInt.empty());
  }

  /** The same scheduler, on this host and in its directory. */
  public LocalScheduler via(Host host) {
    return new LocalScheduler(site, templates, Transport.of(host), records, parallelism);
  }

  /** The same scheduler, with these templates in its scripts. */
  public LocalScheduler withTemplates(Templates templates) {
    return new LocalScheduler(site, templates, host, records, parallelism);
  }

  /**
   * The same scheduler, running at most this many tasks of each submission at a time. The default
   * is the number of processors.
   */
  public LocalScheduler withParallelism(int tasks) {
    return new LocalScheduler(
        site, templates, host, records, OptionalInt.of(Require.positive("parallelism", tasks)));
  }

  /**
   * The same scheduler, keeping job states, and the logs of jobs that name no log file, in this
   * directory of the host rather than in {@code ~/.local/state/jobwright/local}. A job's id is
   * valid only with the directory that it was submitted with.
   */
  public LocalScheduler withRecordsIn(String folder) {
    return new LocalScheduler(
        site, templates, host, Optional.of(Require.notBlank("folder", folder)), parallelism);
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    return client.submit(job);
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    return client.submit(workflow);
  }

  @Override
  public SubmittedJob submitOnce(String key, JobSpec job) {
    return client.submitOnce(key, job);
  }

  @Override
  public SubmittedWorkflow submitOnce(String key, Workflow workflow) {
    return client.submitOnce(key, workflow);
  }

  /** The diagnostics of rendering the job, and of looking for its programs, images and inputs. */
  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return client.dryRun(job);
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    return client.status(ids);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    return client.watch(ids, listener);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    client.cancel(ids);
  }

  @Override
  public String stdout(JobId id) {
    return client.stdout(id);
  }

  @Override
  public String stderr(JobId id) {
    return client.stderr(id);
  }

  @Override
  public SubmittedJob job(JobId id) {
    return client.job(id);
  }

  @Override
  public List<ListedJob> list() {
    return client.list();
  }

  @Override
  public void hold(Collection<JobId> ids) {
    client.hold(ids);
  }

  @Override
  public void release(Collection<JobId> ids) {
    client.release(ids);
  }

  @Override
  public LogChunk readLogs(JobId id, LogPosition from) {
    return client.readLogs(id, from);
  }

  @Override
  public Usage usage(JobId id) {
    return client.usage(id);
  }

  @Override
  public List<Path> fetch(JobId id, Path into) {
    return client.fetch(id, into);
  }

  @Override
  public List<Path> fetch(JobId id, Path into, Consumer<Diagnostic> warnings) {
    return client.fetch(id, into, warnings);
  }

  @Override
  public SubmittedWorkflow resume(JobId id, ResumeOption... options) {
    return client.resume(id, options);
  }

  @Override
  public List<String> clean() {
    return client.clean();
  }

  @Override
  public String toString() {
    return "Local jobs on " + host;
  }
}
