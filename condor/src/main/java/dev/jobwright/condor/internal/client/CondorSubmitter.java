package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.condor.internal.probe.CondorProbe;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.Schedd;
import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.condor.internal.statement.NativeCommands;
import dev.jobwright.condor.internal.statement.NodeTasks;
import dev.jobwright.condor.internal.submit.InputFiles;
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
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.staging.MissingFiles;
import dev.jobwright.core.internal.staging.RequiredFile;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Renders jobs and workflows, each for one call of a submit program. */
public record CondorSubmitter(Transport host, Site site, Templates templates)
    implements JobSubmitter {
  private static final int LONG_LIST = 100;
  private static final String LIST_MACRO = JobAd.INDICES_ATTRIBUTE + "0";

  @Override
  public QueueCommands commands() {
    return new CondorQueue(host);
  }

  @Override
  public JobSubmitter with(Site otherSite, Templates otherTemplates) {
    return new CondorSubmitter(host, otherSite, otherTemplates);
  }

  @Override
  public RunPlan plan(JobSpec job, String folder) {
    SubmitFile.Prepared prepared = prepare(job, TextFile.stem(job.name()));
    Artifacts files = prepared.files();
    String check = InputCheck.call(prepared.inputs(), "", !startsLater(job));
    String file = files.main().name();
    Schedd schedd = schedd();
    return new RunPlan(
        List.of(new RunPlan.Job(job.name(), 0, "")),
        step(file, schedd, check, CondorQueue.submitJob(schedd, pool().spool(), folder, file)),
        files.files(),
        files.directories(),
        files.warnings());
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    if (pool().spool()) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "jobs",
          "the site sets condor.spool, but DAGMan has to see the workflow's files where they are",
          "submit from a directory that the schedd's machine shares, without condor.spool");
    }
    Map<String, InputFiles> inputs = new HashMap<>();
    Dag dag =
        new Dag(
            workflow,
            (job, node) -> {
              SubmitFile.Prepared prepared = prepare(job, node);
              inputs.put(job.name(), prepared.inputs());
              return prepared.files();
            });
    String checks = inputChecks(WorkflowGraph.of(workflow), inputs);
    int size = dag.nodes().size();
    Artifact file = dag.file(folder + "/", Optional.of(DagDirectory.statusFile(dag.nodeCount())));
    Schedd schedd = schedd();
    return new RunPlan(
        IntStream.range(0, size)
            .mapToObj(
                job ->
                    new RunPlan.Job(workflow.jobs().get(job).name(), 0, "/" + dag.nodes().get(job)))
            .toList(),
        step(file.name(), schedd, checks, CondorQueue.submitDag(schedd, folder, file.name(), size)),
        Copies.plus(dag.otherFiles(), file),
        dag.directories(),
        dag.warnings());
  }

  @Override
  public List<Diagnostic> check(JobSpec job) {
    return Report.of(() -> prepare(job, TextFile.stem(job.name())).files().warnings());
  }

  @Override
  public Optional<Site> probe() {
    return Optional.of(CondorProbe.site(host));
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    SubmitFile.Prepared prepared = prepare(job, TextFile.stem(job.name()));
    Artifacts files = prepared.files();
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
    } else {
      lookForFiles(job, prepared.inputs(), report);
    }
    return Copies.plusAll(files.warnings(), report.diagnostics());
  }

  /** {@code condor_submit} looks only for the executable. */
  private void lookForFiles(JobSpec job, InputFiles inputs, Report report) {
    // The job's paths would count from a directory that only condor_submit can work out.
    if (natives(job).hasAny("initialdir")) {
      return;
    }
    List<RequiredFile> files = RequiredFile.in(job, site, templates);
    MissingFiles.onLoginNode(host)
        .report(
            startsLater(job) ? files.stream().map(RequiredFile::afterOtherJobs).toList() : files,
            report);
    String check = InputCheck.call(inputs, "", false);
    if (!check.isEmpty()) {
      Reply reply = host.run(Call.of("bash", InputCheck.before(check, "true")));
      if (!reply.succeeded() && !InputCheck.hasRefused(reply.err())) {
        throw reply.failure();
      }
      reply.err().lines().forEach(line -> InputCheck.report(line, report));
    }
  }

  /** Another job may make an input of any job that waits for it. */
  private static String inputChecks(WorkflowGraph graph, Map<String, InputFiles> inputs) {
    StringBuilder checks = new StringBuilder();
    for (int i = 0; i < graph.size(); i++) {
      JobSpec job = graph.job(i);
      checks.append(
          InputCheck.call(
              inputs.getOrDefault(job.name(), InputFiles.NONE),
              WorkflowGraph.field(i) + ".",
              graph.parents(i).isEmpty() && !startsLater(job)));
    }
    return checks.toString();
  }

  private static boolean startsLater(JobSpec job) {
    return natives(job).hasAny("hold", "deferral_time");
  }

  private static NativeCommands natives(JobSpec job) {
    return new NativeCommands(CondorExtensions.options(job).commands());
  }

  private CondorSite pool() {
    return CondorExtensions.site(site);
  }

  /** It is settled before the run is recorded, so that the record tells where to look. */
  private Schedd schedd() {
    return pool().schedd().map(Schedd::named).orElseGet(() -> Schedd.configured(host));
  }

  private static List<RunPlan.Step> step(String file, Schedd schedd, String checks, String submit) {
    String command = InputCheck.before(checks, submit);
    return List.of(
        new RunPlan.Step(
            new RunPlan.Mark(file, schedd.name(), false), List.of(), parents -> command));
  }

  /**
   * HTCondor numbers an array's jobs from 0, so an attribute keeps the indices for status queries.
   */
  private SubmitFile.Prepared prepare(JobSpec job, String stem) {
    JobSpec marked =
        Jobs.array(job)
            .filter(array -> job.extension(NodeTasks.class).isEmpty())
            .map(array -> withIndices(CondorExtensions.options(job), array.toString()))
            .map(options -> job.toBuilder().with(options).build())
            .orElse(job);
    SubmitFile.Prepared prepared = SubmitFile.prepare(marked, site, templates, stem);
    Artifacts files = prepared.files();
    // The check of native commands cannot see that a computed name reads this macro.
    List<Diagnostic> warnings =
        files.warnings().stream().filter(one -> !one.field().endsWith(LIST_MACRO)).toList();
    return new SubmitFile.Prepared(
        new ArtifactSet(files.files(), warnings, files.directories()), prepared.inputs());
  }

  /** A long list is given only to the first job, since a query prints it for each that has it. */
  private static CondorOptions withIndices(CondorOptions options, String indices) {
    String name = JobAd.INDICES_ATTRIBUTE;
    if (indices.length() < LONG_LIST) {
      return options.toBuilder().attribute(name, indices).build();
    }
    return options.toBuilder()
        .command(LIST_MACRO, ClassAdExpr.text(indices).toString())
        .command("+" + name, "$(" + name + "$(Process):undefined)")
        .build();
  }
}
