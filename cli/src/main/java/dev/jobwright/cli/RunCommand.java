package dev.jobwright.cli;

import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.Submitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description =
        "Submits a job or workflow, waits for it and prints its logs. Exits 0 only if it"
            + " succeeded.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  /** The most logs to print. A workflow with more jobs prints only those of the failed ones. */
  private static final int MOST_LOGS = 10;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The job or workflow file.")
  private Path file;

  @Mixin private SchedulerOptions where;
  @Mixin private InputOptions input;
  @Mixin private WaitOptions waiting;

  @Override
  public Integer call() throws InterruptedException, IOException {
    PrintWriter err = spec.commandLine().getErr();
    TimeLimit timeLimit = waiting.timeLimit(spec);
    Scheduler scheduler = where.forSubmitting(input);
    SubmittedWorkflow submitted = Submitter.to(scheduler).withFiles(input.files()).submit(file);
    input.warnOfUnreadParameters();
    Map<JobId, String> names = new LinkedHashMap<>();
    submitted.ids().forEach((name, id) -> names.put(id, name));

    Thread interruption = new Thread(() -> interrupted(submitted));
    Runtime.getRuntime().addShutdownHook(interruption);
    List<JobStatus> ends;
    try {
      SubmitCommand.announce(submitted, input, err);
      ends = new Progress(err, names).await(scheduler, List.copyOf(names.keySet()), timeLimit);
    } finally {
      removeHook(interruption);
    }

    if (waiting.wantsJson()) {
      spec.commandLine().getOut().println(JobJson.ofStatuses(ends, names));
    } else {
      ends.stream()
          .filter(end -> end.state() != JobState.SKIPPED && end.isFinal())
          .filter(end -> ends.size() <= MOST_LOGS || !end.succeeded())
          .limit(MOST_LOGS)
          .forEach(
              end -> printLogs(scheduler, end.id(), ends.size() == 1 ? null : names.get(end.id())));
    }
    return WaitOptions.exitStatus(ends);
  }

  /** A log that cannot be read does not change how the job ended. */
  private void printLogs(Scheduler scheduler, JobId id, @Nullable String heading) {
    try {
      LogsCommand.print(scheduler, id, heading, spec);
    } catch (SchedulerException e) {
      spec.commandLine().getErr().println("warning: " + e.getMessage());
    }
  }

  /**
   * Ctrl-C cancels local jobs. Jobs on a cluster go on, so that they keep their place in the queue.
   */
  private void interrupted(SubmittedWorkflow submitted) {
    PrintWriter err = spec.commandLine().getErr();
    err.println();
    if (where.isOnThisMachine()) {
      submitted.cancel();
      err.println("cancelled");
    } else {
      String ids =
          submitted.ids().values().stream().map(JobId::toString).collect(Collectors.joining(" "));
      err.println("the work goes on; to stop it: jobwright cancel" + where.toRepeat() + " " + ids);
    }
  }

  private static void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ignored) {
      // The hook is running, and has cancelled the jobs.
    }
  }
}
