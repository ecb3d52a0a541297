package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.condor.internal.submit.CondorExtensions;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.FileUpload;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Renders jobs and workflows, each for one call of a submit program. */
public record CondorSubmitter(Transport host, Site site, Templates templates)
    implements JobSubmitter {
  @Override
  public QueueCommands commands() {
    return new CondorQueue(host);
  }

  @Override
  public RunPlan plan(JobSpec job, String folder) {
    Artifacts files = render(job);
    String file = files.main().name();
    return new RunPlan(
        List.of(new RunPlan.Job(job.name(), 0, "")),
        step(file, CondorQueue.submitJob(folder, file)),
        files.files(),
        files.directories(),
        files.warnings());
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    Dag dag = new Dag(workflow, this::render);
    int size = dag.nodes().size();
    Artifact file = dag.file(folder + "/", Optional.of(DagDirectory.statusFile(size)));
    return new RunPlan(
        IntStream.range(0, size)
            .mapToObj(
                job ->
                    new RunPlan.Job(workflow.jobs().get(job).name(), 0, "/" + dag.nodes().get(job)))
            .toList(),
        step(file.name(), CondorQueue.submitDag(folder, file.name(), size)),
        Copies.plus(dag.otherFiles(), file),
        dag.directories(),
        dag.warnings());
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    Artifacts files = render(job);
    String functions = FileUpload.FUNCTION + ClientTemplates.FILES.shell("dry_run.sh");
    Reply reply =
        host.run(
            Call.ofFunction("condor_submit", functions, List.of("dry_run", files.main().name()))
                .withInput(FileUpload.fields(files.files())));
    if (reply.isLost() || reply.isNotFound()) {
      throw reply.failure();
    }
    Report report = new Report();
    reply.err().lines().forEach(line -> commands().reportNotice(line, report));
    if (!reply.succeeded()) {
      report.error(
          RunCode.SCHEDULER_REFUSED,
          "",
          reply.complaint(),
          "change the job, or provide what it needs on the host");
    }
    return Copies.plusAll(files.warnings(), report.diagnostics());
  }

  private static List<RunPlan.Step> step(String file, String command) {
    return List.of(
        new RunPlan.Step(new RunPlan.Mark(file, "", false), List.of(), parents -> command));
  }

  private Artifacts render(JobSpec job) {
    return render(job, TextFile.stem(job.name()));
  }

  /**
   * HTCondor numbers an array's jobs from 0, so an attribute keeps the indices for status queries.
   */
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
}
