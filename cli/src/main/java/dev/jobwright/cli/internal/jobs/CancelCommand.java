package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "cancel",
    description = {"Cancels jobs.", "Jobs that have already ended are ignored."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CancelCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() {
    List<JobId> ids = where.ids(texts);
    Scheduler scheduler = where.forIds(ids, host -> host);
    Collection<JobStatus> before = scheduler.status(ids).values();
    scheduler.cancel(ids);
    for (JobStatus status : before) {
      spec.commandLine()
          .getErr()
          .println(
              status.id()
                  + (status.isFinal()
                      ? ": nothing to cancel: " + status.summary()
                      : ": cancelling"));
    }
    return ExitStatus.refuseUnknown(before);
  }
}
