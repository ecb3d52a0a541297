package dev.jobwright.condor;

import dev.jobwright.condor.internal.CondorProvider;
import dev.jobwright.condor.internal.probe.CondorProbe;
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
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs jobs on an HTCondor pool, and workflows under DAGMan, through the pool's own commands.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * JobStatus end = CondorScheduler.create().via(Host.ssh("submit")).submit(job).await(timeout);
 * }</pre>
 *
 * An id names a cluster ({@code condor:12}), one job of a cluster ({@code condor:12.3}), or a node
 * of a DAG ({@code condor:12/fit}). It ends in {@code @SCHEDD} if {@link CondorSite#schedd() the
 * site} or the host's settings name a schedd. A job that has ended is known for as long as {@code
 * condor_history} has it.
 */
public final class CondorScheduler implements Scheduler {

  private final Site site;
  private final Templates templates;
  private final Transport host;
  private final ClusterClient client;

  private CondorScheduler(Site site, Templates templates, Transport host) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.host = host;
    this.client = new CondorProvider().connect(site, templates, host);
  }

  /** For the pool that this machine submits to. */
  public static CondorScheduler create() {
    return at(Site.unknown());
  }

  /**
   * For this cluster, with its defaults and limits. The commands run on {@link Site#host()}, which
   * is this machine unless the site has {@code ssh}.
   */
  public static CondorScheduler at(Site site) {
    return new CondorScheduler(
        site, Templates.standard(), Transport.of(Objects.requireNonNull(site, "site").host()));
  }

  /**
   * The same scheduler, running HTCondor's commands on this host and in its directory, in place of
   * the site's host.
   */
  public CondorScheduler via(Host host) {
    return new CondorScheduler(site, templates, Transport.of(host));
  }

  /** The same scheduler, with these templates for its submit files and wrappers. */
  public CondorScheduler withTemplates(Templates templates) {
    return new CondorScheduler(site, templates, host);
  }

  /**
   * Drafts a site by asking the scheduler. Nothing is submitted.
   *
   * <p>The slots that the pool has now, with their CPUs, memory and GPUs. Disk is left out, since
   * the free space changes. A pool that flocks to others is {@link Site#partial() partial}.
   *
   * @throws SchedulerException if the host or the pool does not answer, or there is no slot
   */
  @Override
  public Site probe() {
    return CondorProbe.site(host);
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    return client.submit(job);
  }

  /** The whole workflow is one submission, so a failure leaves no part of it queued. */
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

  /** HTCondor's dry run reads the submit file and looks for its files; it asks no machine. */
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
    return "HTCondor on " + host;
  }
}
