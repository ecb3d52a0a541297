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
import dev.jobwright.core.internal.client.Staging;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Renders jobs and workflows, writes their files to the host, and submits them. */
public record CondorSubmitter(Transport host, Site site, Templates templates)
    implements JobSubmitter {
  private static final int FILES_PER_COMMAND = 2000;

  @Override
  public Receipt submit(JobSpec job) {
    Artifacts files = render(job);
    String directory = Staging.stage(host, job.name(), files.files(), files.directories());
    SubmitCall.Result result = new SubmitCall(host, directory).submitJob(files.main().name());
    return new Receipt(
        Map.of(job.name(), CondorId.ofClusters(result.clusters())),
        Copies.plusAll(files.warnings(), result.warnings()));
  }

  @Override
  public Receipt submit(Workflow workflow) {
    Dag dag = new Dag(workflow, this::render);
    int size = dag.nodes().size();
    // The DAG file names its directory, so that has to be made first.
    String directory = Staging.stage(host, workflow.name(), List.of(), dag.directories());
    Artifact file = dag.file(directory + "/", Optional.of(DagDirectory.statusFile(size)));
    Copies.inBatches(Copies.plus(dag.otherFiles(), file), FILES_PER_COMMAND)
        .forEach(files -> write(directory, files));
    SubmitCall.Result result = new SubmitCall(host, directory).submitDag(file.name(), size);
    int cluster = result.clusters().iterator().next();
    Map<String, JobId> ids = new LinkedHashMap<>();
    for (int job = 0; job < size; job++) {
      ids.put(
          workflow.jobs().get(job).name(),
          CondorId.ofNode(cluster, dag.nodes().get(job)).toJobId());
    }
    return new Receipt(ids, Copies.plusAll(dag.warnings(), result.warnings()));
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    Artifacts files = render(job);
    Map<String, Object> values =
        Map.of("writeFiles", writing(files.files()), "submitFile", files.main().name());
    Reply reply = host.shell("condor_submit", ClientTemplates.DRY_RUN.code(values, Shell.BASH));
    if (reply.isLost() || reply.isNotFound()) {
      throw new SchedulerException(reply.complaint());
    }
    Report report = new Report();
    report.addAll(SubmitCall.warnings(reply));
    if (!reply.succeeded()) {
      report.error(
          RunCode.SCHEDULER_REFUSED,
          "",
          reply.complaint(),
          "change the job, or provide what it needs on the host");
    }
    return Copies.plusAll(files.warnings(), report.diagnostics());
  }

  private void write(String directory, List<Artifact> files) {
    Map<String, Object> values = Map.of("directory", directory, "writeFiles", writing(files));
    host.shell("writing the workflow's files", ClientTemplates.WRITE_FILES.code(values, Shell.BASH))
        .orThrow();
  }

  private static Encoded writing(List<Artifact> files) {
    return new Encoded(Transport.writing(files));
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
