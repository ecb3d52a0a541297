package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.display.JobJson;
import dev.jobwright.cli.internal.display.Progress;
import dev.jobwright.cli.internal.display.ResumedHints;
import dev.jobwright.cli.internal.display.RowNames;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "status", description = "Prints the state of jobs.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class StatusCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Option(
      names = "--wait",
      description = "Waits for the jobs to end, and exits 0 only if all succeeded.")
  private boolean wait;

  @Mixin private SchedulerOptions where;
  @Mixin private WaitOptions waiting;

  @Override
  public Integer call() throws InterruptedException, IOException {
    PrintWriter out = spec.commandLine().getOut();
    List<JobId> ids = where.ids(texts);
    ClusterClient scheduler = where.forIds(ids, waiting.polling(spec));
    TimeLimit timeLimit = waiting.timeLimit(spec);
    boolean waits = wait || waiting.hasTimeout();
    Collection<JobStatus> statuses =
        waits
            ? new Progress(spec.commandLine().getErr(), Map.of(), RowNames.NONE)
                .await(scheduler, ids, timeLimit)
            : scheduler.status(ids).values();
    RowNames rows = new RowNames(scheduler.taskRows()::of);
    if (waiting.wantsJson()) {
      out.println(JobJson.ofStatuses(statuses, Map.of(), rows));
    } else {
      statuses.forEach(
          status -> out.println(status.id() + " " + rows.summary(status).replace('\n', ' ')));
    }
    out.flush();
    ResumedHints.print(statuses, scheduler, spec.commandLine().getErr());
    return waits
        ? WaitOptions.exitStatus(
            statuses,
            () ->
                scheduler.areHandlers(
                    statuses.stream()
                        .filter(status -> !status.succeeded())
                        .map(JobStatus::id)
                        .toList()))
        : 0;
  }
}
