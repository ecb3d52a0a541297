package dev.jobwright.cli.internal.jobs;

import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.fetch.Fetch;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.MissingOutputException;
import dev.jobwright.core.run.SchedulerException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** Moves jobs' files between the current directory and the host's. */
final class StageOption {
  private static final Path HERE = Path.of("");

  @Option(
      names = "--stage",
      description =
          "Uploads the job's programs and files.in from the current directory before"
              + " submitting. If the command waits for the job, it also downloads files.out.")
  private boolean stage;

  /** These settings of the host, and staging if it is asked for. */
  UnaryOperator<Host> after(UnaryOperator<Host> settings) {
    return host -> stage ? settings.apply(host).stagingFrom(HERE) : settings.apply(host);
  }

  /** Fetches what the jobs that ran have made, and returns the exit status that follows. */
  int fetch(ClusterClient scheduler, List<JobStatus> ends, int status, PrintWriter err) {
    if (!stage) {
      return status;
    }
    // An array counts as skipped even if some of its tasks ran, now or before it was resumed.
    List<JobId> jobs = ends.stream().map(JobStatus::id).toList();
    try {
      new Fetch(scheduler, err::println).fetchUnlessSkipped(jobs, HERE);
      return status;
    } catch (MissingOutputException e) {
      err.println((status == 0 ? "error: " : "warning: ") + e.getMessage());
    } catch (SchedulerException | UncheckedIOException | IllegalArgumentException e) {
      String ids = jobs.stream().map(JobId::toString).collect(Collectors.joining(" "));
      err.println("error: " + e.getMessage());
      err.println("the outputs are still on the host; use jobwright fetch with " + ids);
    }
    return status == 0 ? FetchCommand.OUTPUT_MISSING : status;
  }
}
