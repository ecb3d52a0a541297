package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "hold",
    description = {
      "Keeps waiting jobs from starting until you release them.",
      "Jobs that are already running continue."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class HoldCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() {
    List<JobId> ids = where.ids(texts);
    Scheduler scheduler = where.forIds(ids, host -> host);
    scheduler.hold(ids);
    Collection<JobStatus> after = scheduler.status(ids).values();
    PrintWriter err = spec.commandLine().getErr();
    for (JobStatus status : after) {
      boolean isPast = status.isFinal() || status.state() == JobState.RUNNING;
      err.println(status.id() + (isPast ? ": nothing to hold: " : ": ") + status.summary());
    }
    return ExitStatus.refuseUnknown(after);
  }
}
