package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.client.MissingFiles;
import dev.jobwright.core.internal.client.RequiredFile;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.word.HereDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  public RunPlan plan(JobSpec job, String folder) {
    return plan(SubmitScript.of(dialect, job, site, templates, folder), folder);
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    return plan(SubmitScript.of(dialect, workflow, site, templates, Optional.of(folder)), folder);
  }

  private RunPlan plan(SubmitScript<R> script, String folder) {
    RunPlan.Job[] byPosition = new RunPlan.Job[script.jobs().size()];
    List<RunPlan.Step> steps = new ArrayList<>();
    List<Artifact> files = new ArrayList<>();
    for (SubmitScript.Job<R> job : script.jobs()) {
      String file = job.position() + "-" + TextFile.stem(job.name()) + dialect.extension();
      files.add(new TextFile(file, job.script().text(), false));
      job.script().files().files().stream().skip(1).forEach(files::add);
      byPosition[job.position()] =
          new RunPlan.Job(job.name(), steps.size(), commands.idSuffix(job.request()));
      steps.add(
          new RunPlan.Step(
              new RunPlan.Mark(file, commands.place(job.request()), job.held()),
              job.parents().stream()
                  .map(edge -> edge.withParent(byPosition[edge.parent()].step()))
                  .toList(),
              parents -> command(job, parents, folder + "/" + file)));
    }
    return new RunPlan(List.of(byPosition), steps, files, script.directories(), script.warnings());
  }

  /** The script's path is the mark by which the scheduler can be asked for the job. */
  private String command(SubmitScript.Job<R> job, List<RunPlan.Prerequisite> parents, String path) {
    String submit = dialect.submitCommand(job.request(), parents, job.held());
    String call = String.join(" ", "queue_job", path, Call.TIME_LIMIT, submit, path);
    return dialect
        .followUp(job.request(), parents)
        .map(then -> then.functions() + "\n" + call + " && " + then.call())
        .orElse(call);
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    SubmitScript<R> rendered = SubmitScript.of(dialect, job, site, templates, ".");
    BatchScript<R> script = rendered.jobs().get(0).script();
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
          "change the request; with a site file, the check says what would fit");
    }
    List<RequiredFile> files = RequiredFile.in(job, site, templates);
    MissingFiles.onLoginNode(host).report(dialect.requiredFiles(script.request(), files), report);
    return report.diagnostics();
  }
}
