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
    name = "release",
    description = {"Lets held jobs start.", "Jobs that are not held are ignored."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReleaseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() {
    List<JobId> ids = where.ids(texts);
    Scheduler scheduler = where.forIds(ids, host -> host);
    scheduler.release(ids);
    Collection<JobStatus> after = scheduler.status(ids).values();
    after.forEach(job -> spec.commandLine().getErr().println(job.id() + ": " + job.summary()));
    return ExitStatus.refuseUnknown(after);
  }
}
