package dev.jobwright.gridengine;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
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
import dev.jobwright.gridengine.internal.GridEngineProvider;
import dev.jobwright.gridengine.internal.client.GridEngineProbe;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs jobs on Grid Engine, through its own commands, with or without accounting. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * JobStatus end = GridEngineScheduler.at(site).via(Host.ssh("login"))
 *     .submit(job)
 *     .await(Duration.ofHours(1));
 * }</pre>
 *
 * Unless the site has these names in its {@link GridEngineSite}, the cluster is asked what it calls
 * its parallel environments, memory and GPUs. Each submission's scripts, and its jobs' records of
 * how they ended, are kept under {@code .jobwright/} in the host's directory.
 */
public final class GridEngineScheduler implements Scheduler {
  private final Site site;
  private final Templates templates;
  private final Transport host;
  private final ClusterClient client;

  private GridEngineScheduler(Site site, Templates templates, Transport host) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.host = host;
    this.client = new GridEngineProvider().connect(site, templates, host);
  }

  /**
   * For the Grid Engine whose commands are on this machine, submitting from the current directory.
   */
  public static GridEngineScheduler create() {
    return at(Site.unknown());
  }

  /**
   * For this cluster, with its defaults and limits. The commands run on {@link Site#host()}, which
   * is this machine unless the site has {@code ssh}.
   */
  public static GridEngineScheduler at(Site site) {
    return new GridEngineScheduler(
        site, Templates.standard(), Transport.of(Objects.requireNonNull(site, "site").host()));
  }

  /**
   * The same scheduler, running Grid Engine's commands on this host and in its directory, in place
   * of the site's host.
   */
  public GridEngineScheduler via(Host host) {
    return new GridEngineScheduler(site, templates, Transport.of(host));
  }

  /** The same scheduler, with these templates. */
  public GridEngineScheduler withTemplates(Templates templates) {
    return new GridEngineScheduler(site, templates, host);
  }

  /**
   * Drafts a site by asking the scheduler. Nothing is submitted.
   *
   * <p>The site lists the hosts, queues, parallel environments and projects, and the resources that
   * stand for memory, GPUs and disk. Resource quotas and what a JSV enforces cannot be seen.
   *
   * @throws SchedulerException if the host or Grid Engine does not answer
   */
  @Override
  public Site probe() {
    return GridEngineProbe.site(host);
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

  /** Asks {@code qsub -w v}, which judges the job as if the cluster were empty. */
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
    return "Grid Engine on " + host;
  }
}
