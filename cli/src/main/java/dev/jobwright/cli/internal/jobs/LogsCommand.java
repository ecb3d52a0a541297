package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.display.LogPrinter;
import dev.jobwright.cli.internal.display.LogStream;
import dev.jobwright.cli.internal.display.RowNames;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.run.JobId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "logs",
    description = {"Prints the logs of jobs.", "A separate error log goes to standard error."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class LogsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "ID", arity = "1..*", description = "Job ids, such as slurm:42.")
  private List<String> texts;

  @Option(
      names = {"-f", "--follow"},
      description = "Keeps printing new output until the jobs have ended.")
  private boolean follow;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() throws InterruptedException {
    List<JobId> ids = where.ids(texts);
    ClusterClient scheduler = where.forIds(ids, host -> host);
    List<String> problems = follow ? follow(scheduler, ids) : print(scheduler, ids);
    problems.forEach(problem -> spec.commandLine().getErr().println("error: " + problem));
    return problems.isEmpty() ? 0 : ExitStatus.REFUSED;
  }

  private List<String> follow(ClusterClient scheduler, List<JobId> ids)
      throws InterruptedException {
    Map<JobId, String> names = new LinkedHashMap<>();
    ids.forEach(id -> names.put(id, id.toString()));
    LogStream stream =
        new LogStream(scheduler, names, spec.commandLine().getOut(), spec.commandLine().getErr());
    stream.follow();
    return stream.problems();
  }

  private List<String> print(ClusterClient scheduler, List<JobId> ids) {
    LogPrinter printer =
        new LogPrinter(scheduler, spec.commandLine(), new RowNames(scheduler.taskRows()::of));
    List<String> problems = new ArrayList<>();
    ids.forEach(id -> problems.addAll(printer.print(id, ids.size() == 1 ? "" : id.toString())));
    return problems;
  }
}
