package dev.jobwright.core.internal.cluster;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.resume.RunDescription;
import dev.jobwright.core.internal.runs.DirectoryNotes;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRequest;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.staging.ClassPaths;
import dev.jobwright.core.internal.staging.GivenClassPaths;
import dev.jobwright.core.internal.staging.SecretsOnHost;
import dev.jobwright.core.internal.staging.Staging;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Takes a job or workflow from its spec to the queue: applies defaults, checks, stages and queues.
 */
final class SubmitFlow {
  private final Client client;
  private final Optional<String> key;
  private final Transport host;
  private final JobSubmitter submitter;
  private final Runs runs;
  private final SubmissionListener listener;

  SubmitFlow(Client client, Optional<String> key) {
    this.client = client;
    this.key = key;
    this.host = client.host();
    this.submitter = client.submitter();
    this.runs = client.runs();
    this.listener = client.listener();
  }

  SubmittedJob submit(JobSpec given) {
    JobSpec unstaged = submitter.site().applyDefaults(given);
    JobSpec job = new ClassPaths(host).stage(unstaged);
    Report report = new Report(job);
    QueueLimit.check(job, submitter.site(), report);
    List<Diagnostic> warnings =
        prepare(List.of(job), report, secrets().of(job), staging -> staging.send(job, submitter));
    Runs.Receipt receipt =
        queue(
            job.name(),
            Optional.empty(),
            List.of(job),
            Set.of(),
            folder -> GivenClassPaths.noteIn(submitter.plan(job, folder), List.of(unstaged)));
    JobId id = Objects.requireNonNull(receipt.ids().get(job.name()));
    return SubmittedJob.of(client, id, receipt.warningsWith(warnings));
  }

  SubmittedWorkflow submit(Workflow given) {
    Workflow unstaged = submitter.site().applyDefaults(given);
    Workflow workflow = new ClassPaths(host).stage(unstaged);
    List<JobSpec> jobs = workflow.jobs().stream().map(Workflow.Node::job).toList();
    Report report = new Report(workflow);
    QueueLimit.check(jobs, submitter.site(), report);
    List<Diagnostic> warnings =
        prepare(jobs, report, secrets().of(workflow), staging -> staging.send(workflow, submitter));
    Runs.Receipt receipt =
        queue(
            workflow.name(),
            Optional.of(workflow),
            jobs,
            WorkflowGraph.of(workflow).handlers(),
            folder -> GivenClassPaths.noteIn(submitter.plan(workflow, folder), unstaged));
    return SubmittedWorkflow.of(client, workflow, receipt.ids(), receipt.warningsWith(warnings));
  }

  List<Diagnostic> dryRun(JobSpec given) {
    JobSpec job = submitter.site().applyDefaults(given);
    listener.begins(List.of(job));
    Report report = new Report();
    report.addAll(
        Report.of(
            () ->
                DirectoryNotes.without(
                    new Staging(host)
                        .dryRun(
                            job, sent -> new ClassPaths(host).dryRun(sent, submitter::dryRun)))));
    Report ofJob = new Report(job);
    QueueLimit.check(job, submitter.site(), ofJob);
    secrets().of(job).check(ofJob);
    report.addAll(ofJob.diagnostics());
    return report.diagnostics();
  }

  /** Sends the jobs' files and finishes the checks. Returns the warnings, or throws the errors. */
  private List<Diagnostic> prepare(
      List<JobSpec> jobs,
      Report report,
      SecretsOnHost secrets,
      Function<Staging, List<Diagnostic>> send) {
    if (host.staging().isPresent()) {
      // Refused jobs must not change files on the host. A secret's file may be among those sent.
      secrets.checkVariables(report);
      report.orThrow();
    }
    List<Diagnostic> staged = send.apply(new Staging(host).underKey(key, runs));
    listener.begins(jobs);
    secrets.check(report);
    return Copies.plusAll(staged, report.orThrow());
  }

  private SecretsOnHost secrets() {
    return new SecretsOnHost(host, submitter.runsOnHost());
  }

  private Runs.Receipt queue(
      String name,
      Optional<Workflow> workflow,
      List<JobSpec> jobs,
      Set<String> handlers,
      Function<String, RunPlan> planner) {
    return runs.submit(
        new RunRequest(
            name,
            key,
            jobs,
            handlers,
            folder ->
                new Staging(host)
                    .noteIn(RunDescription.addTo(planner.apply(folder), workflow, jobs, submitter)),
            listener),
        client::status);
  }
}
