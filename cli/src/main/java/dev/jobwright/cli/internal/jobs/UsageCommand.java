package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Json;
import dev.jobwright.cli.internal.display.UsageTable;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.Usage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "usage",
    description = {
      "Prints the time, CPU and memory that jobs used.",
      "Also says why a job was killed, and suggests resources for the next run."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class UsageCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Option(names = "--json", description = "Prints a JSON list, with the figures of every task.")
  private boolean json;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    List<JobId> ids = where.ids(texts);
    Scheduler scheduler = where.forIds(ids, host -> host);
    List<Usage> usages = new ArrayList<>();
    int exitStatus = 0;
    for (JobStatus status : scheduler.status(ids).values()) {
      // Fail for an unknown id, so that a typing mistake does not look like a job that was short.
      boolean isLost = status.state() == JobState.LOST && status.tasks().isEmpty();
      Usage usage = scheduler.usage(status.id());
      if (isLost && usage.submitted().isEmpty()) {
        spec.commandLine().getErr().println(status.id() + ": no usage: " + status.summary());
        exitStatus = ExitStatus.REFUSED;
      } else if (!json) {
        UsageTable.lines(status, usage).forEach(out::println);
      }
      usages.add(usage);
    }
    if (json) {
      out.println(Json.write(usages));
    }
    return exitStatus;
  }
}
