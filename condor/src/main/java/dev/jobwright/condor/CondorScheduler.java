package dev.jobwright.condor;

import dev.jobwright.condor.internal.client.CondorId;
import dev.jobwright.condor.internal.client.CondorProbe;
import dev.jobwright.condor.internal.client.DagProgress;
import dev.jobwright.condor.internal.client.JobAd;
import dev.jobwright.condor.internal.client.JobAds;
import dev.jobwright.condor.internal.client.PoolSubmitter;
import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.condor.internal.submit.CondorExtensions;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Poller;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Runs jobs on an HTCondor pool, and workflows under DAGMan, through the pool's own commands.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * JobStatus end = CondorScheduler.create().via(Host.ssh("submit")).submit(job).await(timeout);
 * }</pre>
 *
 * An id names a cluster ({@code condor:12}), one job of a cluster ({@code condor:12.3}), or a node
 * of a DAG ({@code condor:12/fit}). A job that has ended is known for as long as {@code
 * condor_history} has it.
 */
public final class CondorScheduler implements Scheduler {
  /** {@code condor_rm} joins its arguments into one expression. */
  private static final int IDS_PER_REMOVAL = 1000;

  private final Site site;
  private final Templates templates;
  private final Transport host;
  private final Poller poller;

  private CondorScheduler(Site site, Templates templates, Transport host) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.host = host;
    this.poller = Poller.forCluster(ids -> query(host, ids));
  }

  /** For the pool that this machine submits to. */
  public static CondorScheduler create() {
    return at(Site.unknown());
  }

  /** The same, with this site's attributes and limits. */
  public static CondorScheduler at(Site site) {
    return new CondorScheduler(site, Templates.standard(), Transport.here());
  }

  /** The same scheduler, running its commands on this host. */
  public CondorScheduler via(Host host) {
    return new CondorScheduler(site, templates, Transport.of(host));
  }

  /** The same scheduler, with these template blocks in its submit files and wrappers. */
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
  public Site probe() {
    return CondorProbe.site(host);
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    Artifacts files = render(job);
    PoolSubmitter.Receipt receipt = new PoolSubmitter(host).submit(job.name(), files);
    return SubmittedJob.of(
        this,
        CondorId.ofClusters(receipt.clusters()),
        Copies.plusAll(remaining(files.warnings()), receipt.warnings()));
  }

  /** The whole workflow is one submission, so a failure leaves no part of it queued. */
  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    Dag dag = new Dag(workflow, this::render);
    PoolSubmitter.Receipt receipt = new PoolSubmitter(host).submit(workflow.name(), dag);
    int cluster = receipt.clusters().iterator().next();
    Map<String, JobId> ids = new LinkedHashMap<>();
    for (int job = 0; job < dag.nodes().size(); job++) {
      ids.put(
          workflow.jobs().get(job).name(),
          CondorId.ofNode(cluster, dag.nodes().get(job)).toJobId());
    }
    return SubmittedWorkflow.of(
        this, ids, Copies.plusAll(remaining(dag.warnings()), receipt.warnings()));
  }

  /** HTCondor's dry run reads the submit file and looks for its files; it asks no machine. */
  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return Report.of(
        () -> {
          Artifacts files = render(job);
          return Copies.plusAll(remaining(files.warnings()), new PoolSubmitter(host).dryRun(files));
        });
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    return query(host, ids);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    ids.forEach(CondorId::parse);
    return poller.watch(ids, listener);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    List<CondorId> all = CondorId.parse(ids);
    List<CondorId> targets =
        Copies.plusAll(
            all.stream().filter(id -> id.node().isEmpty()).toList(),
            withdraw(all.stream().filter(id -> id.node().isPresent()).toList()));
    Copies.inBatches(targets, IDS_PER_REMOVAL).forEach(this::remove);
    poller.hurry();
  }

  @Override
  public String stdout(JobId id) {
    return readLogs(id, ad -> ad.path(JobAd.Field.STDOUT));
  }

  @Override
  public String stderr(JobId id) {
    return readLogs(
        id,
        ad ->
            ad.path(JobAd.Field.STDERR)
                .filter(log -> !Optional.of(log).equals(ad.path(JobAd.Field.STDOUT))));
  }

  @Override
  public String toString() {
    return "HTCondor on " + host;
  }

  private Artifacts render(JobSpec job) {
    return render(job, TextFile.stem(job.name()));
  }

  /** HTCondor counts an array's jobs from 0, so the indices go along for whoever asks later. */
  private Artifacts render(JobSpec job, String stem) {
    JobSpec marked =
        Jobs.array(job)
            .map(
                array ->
                    CondorExtensions.options(job).toBuilder()
                        .attribute(JobAd.INDICES_ATTRIBUTE, array.toString())
                        .build())
            .map(options -> job.toBuilder().with(options).build())
            .orElse(job);
    return SubmitFile.render(marked, site, templates, stem);
  }

  /** Without the notes that ask for log folders, which are made here. */
  private static List<Diagnostic> remaining(List<Diagnostic> warnings) {
    return warnings.stream()
        .filter(
            one ->
                one.severity() != Diagnostic.Severity.NOTE
                    || !one.code().equals(CoreCode.LOG_DIRECTORY.id()))
        .toList();
  }

  private static Map<JobId, JobStatus> query(Transport host, Collection<JobId> ids) {
    List<CondorId> all = CondorId.parse(ids);
    if (all.isEmpty()) {
      return Map.of();
    }
    JobAds ads = JobAds.query(host, all);
    Map<Integer, DagProgress> dags = DagProgress.read(host, ads, all);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      List<JobStatus> parts =
          CondorId.parse(id).stream().map(part -> statusOf(part, ads, dags)).toList();
      statuses.put(id, parts.size() == 1 ? parts.get(0) : Statuses.ofComponents(id, parts));
    }
    return Collections.unmodifiableMap(statuses);
  }

  private static JobStatus statusOf(CondorId id, JobAds ads, Map<Integer, DagProgress> dags) {
    return id.node().isPresent()
        ? Objects.requireNonNull(dags.get(id.cluster())).status(id)
        : ads.status(id.toJobId(), id.cluster(), id.proc());
  }

  /** Keeps these nodes from being submitted, and gives the clusters that are left to remove. */
  private List<CondorId> withdraw(List<CondorId> nodes) {
    if (nodes.isEmpty()) {
      return List.of();
    }
    JobAds ads = JobAds.query(host, nodes);
    Map<Integer, DagProgress> dags = DagProgress.read(host, ads, nodes);
    List<CondorId> clusters = new ArrayList<>();
    List<CondorId> withdrawn = new ArrayList<>();
    dags.forEach(
        (dag, progress) -> {
          Set<CondorId> asked =
              nodes.stream().filter(id -> id.cluster() == dag).collect(Collectors.toSet());
          if (progress.hasNothingLeftBut(asked)) {
            clusters.add(CondorId.ofCluster(dag));
          } else {
            withdrawn.addAll(progress.withdraw(host, asked));
          }
        });
    if (!withdrawn.isEmpty()) {
      // DAGMan may have submitted one since the first look.
      JobAds now = JobAds.query(host, withdrawn);
      withdrawn.forEach(id -> now.cluster(id).map(CondorId::ofCluster).ifPresent(clusters::add));
    }
    return clusters;
  }

  private void remove(List<CondorId> targets) {
    List<String> names = targets.stream().map(CondorId::toString).toList();
    Reply reply = host.run(Copies.plusAll(List.of("condor_rm"), names));
    // condor_rm fails alike for a job that has ended and for one that it may not remove.
    if (reply.isLost() || reply.isNotFound() || (!reply.succeeded() && anyGoesOn(targets))) {
      boolean unborn = reply.err().matches("(?s).*Job \\d+\\.\\d+ not found.*");
      throw new SchedulerException(
          reply.complaint()
              + (unborn
                  ? "\na task that a throttle holds back can be cancelled only with its cluster"
                  : ""));
    }
  }

  private boolean anyGoesOn(List<CondorId> targets) {
    return status(targets.stream().map(CondorId::toJobId).toList()).values().stream()
        .anyMatch(
            status -> !status.isFinal() && !status.nativeState().orElse("").equals("Removed"));
  }

  private String readLogs(JobId id, Function<JobAd, Optional<String>> log) {
    List<CondorId> parts = CondorId.parse(id);
    JobAds ads = JobAds.query(host, parts);
    List<JobAd> jobs = parts.stream().flatMap(part -> ads.of(part).stream()).toList();
    if (jobs.isEmpty()
        && Objects.requireNonNull(status(List.of(id)).get(id)).state() == JobState.LOST) {
      throw new SchedulerException(
          id + " is in neither the queue nor the history, so where it logs is not known");
    }
    return host.readLogs(jobs.stream().flatMap(ad -> log.apply(ad).stream()).distinct().toList());
  }
}
