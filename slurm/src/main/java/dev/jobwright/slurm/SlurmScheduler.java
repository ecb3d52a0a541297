package dev.jobwright.slurm;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Poller;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.slurm.internal.client.LogPaths;
import dev.jobwright.slurm.internal.client.SlurmCommands;
import dev.jobwright.slurm.internal.client.SlurmId;
import dev.jobwright.slurm.internal.client.SlurmProbe;
import dev.jobwright.slurm.internal.client.StatusQuery;
import dev.jobwright.slurm.internal.client.Submission;
import dev.jobwright.slurm.internal.render.SubmitScript;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Runs jobs on Slurm, through its own commands, with or without accounting. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * JobStatus end = SlurmScheduler.at(site).via(Host.ssh("login"))
 *     .submit(job)
 *     .await(Duration.ofHours(1));
 * }</pre>
 *
 * Each submission's scripts are kept under {@code .jobwright/} in the host's directory.
 */
public final class SlurmScheduler implements Scheduler {
  /** What sbatch says when it has not heard the controller's opinion of the job. */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)Unable to contact|timed out|Zero Bytes|Could not establish a"
              + " configuration|authentication error");

  private final Site site;
  private final Templates templates;
  private final SlurmCommands commands;
  private final StatusQuery query;
  private final Poller poller;

  private SlurmScheduler(Site site, Templates templates, Transport host) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.commands = new SlurmCommands(host);
    this.query = new StatusQuery(commands);
    this.poller = Poller.forCluster(query::of);
  }

  /** For the Slurm whose commands are on this machine, submitting from the current directory. */
  public static SlurmScheduler create() {
    return at(Site.unknown());
  }

  /** The same, with this cluster's spellings and limits. */
  public static SlurmScheduler at(Site site) {
    return new SlurmScheduler(site, Templates.standard(), Transport.here());
  }

  /** The same scheduler, running Slurm's commands on this host and in its directory. */
  public SlurmScheduler via(Host host) {
    return new SlurmScheduler(site, templates, Transport.of(host));
  }

  /** The same scheduler, with these template blocks in its scripts. */
  public SlurmScheduler withTemplates(Templates templates) {
    return new SlurmScheduler(site, templates, commands.host());
  }

  /**
   * Drafts a site by asking the scheduler. Nothing is submitted.
   *
   * <p>The cluster's nodes, partitions, licences and MPI plugins, and the accounts and qualities of
   * service of the user who asks. Rules that a submit plugin enforces cannot be seen.
   *
   * @throws SchedulerException if the host or Slurm does not answer
   */
  public Site probe() {
    return SlurmProbe.site(commands.host());
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    Submission made = Submission.make(commands, job.name(), SubmitScript.of(job, site, templates));
    return SubmittedJob.of(
        this, Objects.requireNonNull(made.ids().get(job.name())), made.warnings());
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    Submission made =
        Submission.make(commands, workflow.name(), SubmitScript.of(workflow, site, templates));
    return SubmittedWorkflow.of(this, made.ids(), made.warnings());
  }

  /** Asks {@code sbatch --test-only}. That accepts a time limit above the partition's. */
  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    SubmitScript chain;
    try {
      chain = SubmitScript.of(job, site, templates);
    } catch (RefusedException e) {
      return e.diagnostics();
    }
    SubmitScript.Link link = chain.links().get(0);
    Reply reply =
        commands
            .host()
            .shell(
                "sbatch",
                SubmitScript.LEAVE_PARENT_JOB
                    + link.sbatch()
                    + " --test-only "
                    + HereDocument.hereDocument(link.script()));
    if (reply.isLost()
        || reply.isNotFound()
        || (!reply.succeeded() && UNREACHABLE.matcher(reply.err()).find())) {
      throw new SchedulerException(reply.complaint());
    }
    Report report = new Report(job);
    report.addAll(chain.warnings());
    if (!reply.succeeded()) {
      report.error(
          RunCode.SCHEDULER_REFUSED,
          "",
          "sbatch --test-only refuses the job: "
              + String.join("; ", reply.err().strip().lines().toList()),
          "change the request; with a site file, the check says what would fit");
    }
    return report.diagnostics();
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    return query.of(ids);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    ids.forEach(SlurmId::of);
    return poller.watch(ids, listener);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    SlurmCommands.inBatches(
        ids.stream().map(SlurmId::of).toList(),
        (cluster, batch) -> {
          List<String> arguments = new ArrayList<>(List.of("--quiet"));
          batch.forEach(id -> arguments.addAll(id.arguments()));
          commands.run("scancel", cluster, arguments).orThrow();
        });
    poller.hurry();
  }

  @Override
  public String stdout(JobId id) {
    return commands.host().readLogs(LogPaths.of(commands, SlurmId.of(id), false));
  }

  @Override
  public String stderr(JobId id) {
    return commands.host().readLogs(LogPaths.of(commands, SlurmId.of(id), true));
  }
}
