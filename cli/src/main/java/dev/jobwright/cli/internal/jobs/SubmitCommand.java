package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Signals;
import dev.jobwright.cli.internal.display.Announcer;
import dev.jobwright.cli.internal.display.JobJson;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.sdk.Submitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "submit", description = "Submits a job or workflow, and prints the job ids.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SubmitCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--dry-run",
      description =
          "Checks that the scheduler would accept each job and that its files exist, but"
              + " submits nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Prints the ids and names as JSON.")
  private boolean json;

  @Mixin private SubmitOptions what;
  @Mixin private SchedulerOptions where;
  @Mixin private InputOptions input;
  @Mixin private StageOption staging;

  @Override
  public Integer call() throws IOException {
    ClusterClient scheduler = where.forSubmitting(input, staging.after(host -> host));
    return dryRun ? dryRun(scheduler) : submit(scheduler);
  }

  private int submit(ClusterClient scheduler) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    try (Signals signals = new Signals()) {
      Announcer announcer =
          new Announcer(
              spec.commandLine().getErr(),
              signals,
              where.reminder(input),
              json ? id -> {} : out::println);
      try {
        printJson(what.submit(scheduler, input, announcer).ids());
      } catch (SubmissionException e) {
        announcer.flush();
        printJson(e.queued());
        return ExitStatus.report(e, spec.commandLine());
      }
    }
    // The caller has not got the ids, but must not take that for a refusal.
    return out.checkError() ? ExitStatus.PARTLY_QUEUED : 0;
  }

  private int dryRun(ClusterClient scheduler) throws IOException {
    SubmissionListener reminder = where.reminder(input);
    List<JobSpec> jobs = new ArrayList<>();
    SubmissionListener collector =
        new SubmissionListener() {
          @Override
          public void begins(List<JobSpec> some) {
            jobs.addAll(some);
            reminder.begins(some);
          }
        };
    Report report = new Report();
    report.addAll(
        Submitter.to(scheduler.withListener(collector))
            .withFiles(input.files())
            .dryRun(what.file()));
    if (jobs.size() > 1) {
      QueueLimit.check(jobs, scheduler.site(), report);
    }
    List<Diagnostic> found = report.diagnostics();
    found.forEach(input::print);
    printJson(Map.of());
    if (found.stream().anyMatch(Diagnostic::isError)) {
      return ExitStatus.REFUSED;
    }
    input.warnOfUnreadParameters();
    return 0;
  }

  private void printJson(Map<String, JobId> ids) throws IOException {
    if (json) {
      spec.commandLine().getOut().println(JobJson.ofIds(ids));
    }
  }
}
