package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.ClusterClient;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;

/** Submits jobs and workflows to a batch scheduler. */
public record BatchSubmitter<R extends BatchRequest>(
    BatchDialect<R> dialect,
    BatchCommands<R> commands,
    Transport host,
    Site site,
    Templates templates)
    implements JobSubmitter {
  /** A whole client for this scheduler. */
  public ClusterClient client() {
    return new ClusterClient(host, this, commands);
  }

  @Override
  public Receipt submit(JobSpec job) {
    return new Submission<>(
            host, commands, job.name(), SubmitScript.of(dialect, job, site, templates))
        .queueAll();
  }

  @Override
  public Receipt submit(Workflow workflow) {
    return new Submission<>(
            host, commands, workflow.name(), SubmitScript.of(dialect, workflow, site, templates))
        .queueAll();
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    SubmitScript<R> rendered = SubmitScript.of(dialect, job, site, templates);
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
        || (!reply.succeeded() && commands.wasUnreachable(reply.err()))) {
      throw new SchedulerException(reply.complaint());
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
    return report.diagnostics();
  }
}
