package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.staging.MissingFiles;
import dev.jobwright.core.internal.staging.RequiredFile;
import dev.jobwright.core.internal.word.HereDocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Submits jobs and workflows to a batch scheduler. */
public record BatchSubmitter<R extends BatchRequest>(
    BatchDialect<R> dialect,
    BatchCommands<R> commands,
    Transport host,
    Site site,
    Templates templates)
    implements JobSubmitter {
  private static final Set<Failure> UNJUDGED = Set.of(Failure.UNREACHABLE, Failure.NO_ANSWER);

  @Override
  public JobSubmitter with(Site otherSite, Templates otherTemplates) {
    return new BatchSubmitter<>(dialect, commands, host, otherSite, otherTemplates);
  }

  @Override
  public RunPlan plan(JobSpec job, String folder) {
    return plan(SubmitScript.of(dialect, job, site, templates, destination(folder)), folder);
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    return plan(SubmitScript.of(dialect, workflow, site, templates, destination(folder)), folder);
  }

  /** Each cluster is asked once, so that all arrays of a run are split alike. */
  private Destination<R> destination(String folder) {
    Map<String, ArrayLimits> limits = new HashMap<>();
    return new Destination<>(
        Optional.of(folder),
        request ->
            limits.computeIfAbsent(
                commands.place(request), place -> commands.arrayLimits(request)));
  }

  private RunPlan plan(SubmitScript<R> script, String folder) {
    List<Calls.Call<R>> calls = Calls.of(dialect, script.jobs(), Optional.of(folder));
    int[] stepOf = new int[calls.size()];
    List<RunPlan.Step> steps = new ArrayList<>();
    List<Artifact> files = new ArrayList<>();
    for (Calls.Call<R> call : calls) {
      String file = call.fileName(dialect);
      files.add(new TextFile(file, call.script().text(), false));
      files.addAll(call.script().tables());
      stepOf[call.number()] = steps.size();
      steps.add(
          new RunPlan.Step(
              new RunPlan.Mark(file, commands.place(call.job().request()), call.held()),
              call.parents().stream().map(edge -> edge.withParent(stepOf[edge.parent()])).toList(),
              parents -> command(call, parents, stepOf, folder + "/" + file)));
    }
    RunPlan.Job[] byPosition = new RunPlan.Job[script.jobs().size()];
    for (SubmitScript.Job<R> job : script.jobs()) {
      int step = stepOf[job.position()];
      byPosition[job.position()] =
          job.idSuffix(dialect)
              .map(
                  suffix ->
                      new RunPlan.Job(
                          job.name(), step, suffix, OptionalInt.of(job.script().parts().size())))
              .orElseGet(() -> new RunPlan.Job(job.name(), step, commands.idSuffix(job.request())));
    }
    return new RunPlan(List.of(byPosition), steps, files, script.directories(), script.warnings());
  }

  /** The script's path is the mark by which the scheduler can be asked for the job. */
  private String command(
      Calls.Call<R> one, List<RunPlan.Prerequisite> parents, int[] stepOf, String path) {
    String submit = one.command(dialect, parents, number -> SubmitScript.id(stepOf[number]));
    String call =
        one.before().map(code -> code + " && ").orElse("")
            + String.join(" ", "queue_job", path, Call.TIME_LIMIT, submit, path);
    return dialect
        .followUp(one.script().request(), parents)
        .map(then -> then.functions() + "\n" + call + " && " + then.call())
        .orElse(call);
  }

  @Override
  public List<Diagnostic> check(JobSpec job) {
    return Report.of(() -> BatchScript.render(dialect, job, site, templates).warnings());
  }

  @Override
  public Optional<Site> probe() {
    return commands.probe();
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    SubmitScript<R> rendered = SubmitScript.of(dialect, job, site, templates, destination("."));
    BatchScript.Part<R> script = rendered.jobs().get(0).script().parts().get(0);
    SubmitProgram program = dialect.program();
    Reply reply =
        host.shell(
            program.name(),
            program.preparation()
                + "\n"
                + commands.testCommand(script.request())
                + " "
                + HereDocument.of(script.text()));
    if (reply.isLost()
        || reply.isNotFound()
        || (!reply.succeeded() && UNJUDGED.contains(commands.classify(reply.err())))) {
      throw reply.failure();
    }
    Report report = new Report(job);
    report.addAll(rendered.warnings());
    if (!reply.succeeded()) {
      report.error(
          RunCode.SCHEDULER_REFUSED,
          "",
          commands.testName()
              + " refuses the job: "
              + String.join("; ", reply.err().strip().lines().toList()),
          site.nodeGroups().isEmpty()
              ? "change the request; with a site file, the check says what would fit"
              : "change the request; the site does not tell of this limit, so the check passes it");
    }
    List<RequiredFile> files = RequiredFile.in(job, site, templates);
    MissingFiles.onLoginNode(host).report(dialect.requiredFiles(script.request(), files), report);
    return report.diagnostics();
  }
}
