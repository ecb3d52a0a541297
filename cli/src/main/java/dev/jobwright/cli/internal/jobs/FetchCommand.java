package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.fetch.Fetch;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.MissingOutputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "fetch",
    description = {
      "Copies the outputs of ended jobs to this machine.",
      "The outputs are the files under files.out. Prints the path of each copy, and"
          + " exits 1 if an output is missing."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FetchCommand implements Callable<Integer> {
  static final int OUTPUT_MISSING = 1;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "ID",
      arity = "1..*",
      description = "Ids of jobs or of array tasks, such as slurm:42.")
  private List<String> ids;

  @Option(
      names = "--into",
      paramLabel = "DIR",
      description = "The local directory to copy into. By default the current one.")
  private Path into = Path.of("");

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() {
    List<JobId> jobs = where.ids(ids);
    ClusterClient scheduler = where.forIds(jobs, host -> host);
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    try {
      List<Path> fetched = new Fetch(scheduler, err::println).fetch(jobs, into);
      fetched.forEach(out::println);
      if (fetched.isEmpty()) {
        err.println("note: there is nothing to fetch; list a job's outputs under files.out");
      }
      return 0;
    } catch (MissingOutputException e) {
      e.fetched().forEach(out::println);
      err.println("error: " + e.getMessage());
      return OUTPUT_MISSING;
    }
  }
}
