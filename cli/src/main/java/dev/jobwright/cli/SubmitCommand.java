package dev.jobwright.cli;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.Submitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "submit", description = "Submits a job or workflow, and prints the id of each job.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SubmitCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The job or workflow file.")
  private Path file;

  @Option(
      names = "--dry-run",
      description = "Asks the scheduler whether it would take each job, and queues nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Prints the ids and names as JSON.")
  private boolean json;

  @Mixin private SchedulerOptions where;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Submitter submitter = Submitter.to(where.forSubmitting(input)).withFiles(input.files());
    if (dryRun) {
      List<Diagnostic> found = submitter.dryRun(file);
      found.forEach(input::print);
      if (json) {
        out.println(JobJson.ofIds(Map.of()));
      }
      if (found.stream().anyMatch(Diagnostic::isError)) {
        return Main.REFUSED;
      }
      input.warnOfUnreadParameters();
      return 0;
    }
    SubmittedWorkflow submitted;
    try {
      submitted = submitter.submit(file);
    } catch (SubmissionException e) {
      print(e.queued(), out);
      throw e;
    }
    input.warnOfUnreadParameters();
    announce(submitted, input, err);
    print(submitted.ids(), out);
    return 0;
  }

  private void print(Map<String, JobId> ids, PrintWriter out) throws IOException {
    if (json) {
      out.println(JobJson.ofIds(ids));
    } else {
      ids.values().forEach(out::println);
    }
  }

  static void announce(SubmittedWorkflow submitted, InputOptions input, PrintWriter err) {
    submitted.warnings().forEach(input::print);
    submitted.ids().forEach((name, id) -> err.println(id + " " + name + ": submitted"));
  }
}
