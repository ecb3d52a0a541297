package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.resume.RunCleaner;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.SchedulerException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "clean",
    description = {
      "Deletes the records of runs that have ended.",
      "Prints each directory that it removes from .jobwright/. For a local run it"
          + " also deletes the logs, unless the job named them with stdout or stderr."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CleanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() {
    List<String> problems = new ArrayList<>();
    Runs runs = where.forRecords().runs();
    List<RunRecord> records = runs.list(problems::add);
    if (problems.isEmpty()) {
      where.sayIfNoRuns(records);
    }
    if (records.isEmpty()) {
      runs.removeLeftovers();
    }
    for (String name : records.stream().map(RunRecord::scheduler).distinct().toList()) {
      Optional<ClusterClient> scheduler = where.forRunOn(name);
      try {
        scheduler.ifPresent(client -> print(new RunCleaner(client).clean(records), name));
      } catch (SchedulerException e) {
        // The runs of the other schedulers can still be cleaned.
        problems.add("the runs on " + name + " could not be cleaned: " + e.getMessage());
      }
    }
    problems.forEach(problem -> spec.commandLine().getErr().println("error: " + problem));
    return problems.isEmpty() ? 0 : ExitStatus.REFUSED;
  }

  private void print(RunCleaner.Result result, String scheduler) {
    PrintWriter err = spec.commandLine().getErr();
    result.removed().forEach(spec.commandLine().getOut()::println);
    result.kept().forEach((folder, reason) -> err.println("kept " + folder + ": " + reason));
    if (scheduler.equals(SchedulerChoice.DEFAULT) && !result.removed().isEmpty()) {
      err.println(
          "the local runs' state was removed too, with the logs that their jobs did not name");
    }
  }
}
