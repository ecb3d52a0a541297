package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Signals;
import dev.jobwright.cli.internal.display.Announcer;
import dev.jobwright.cli.internal.display.JobJson;
import dev.jobwright.cli.internal.display.LogPrinter;
import dev.jobwright.cli.internal.display.LogStream;
import dev.jobwright.cli.internal.display.Progress;
import dev.jobwright.cli.internal.display.RowNames;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = {
      "Submits a job or workflow, waits for it and prints its logs.",
      "Exits 0 only if it succeeded."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RunCommand implements Callable<Integer> {
  /** The most logs to print. A workflow with more jobs prints only those of the failed ones. */
  private static final int MOST_LOGS = 10;

  @Spec private CommandSpec spec;

  @Option(
      names = {"-f", "--follow"},
      description = "Prints the logs as they grow. With --json, they go to standard error.")
  private boolean follow;

  @Mixin private SubmitOptions what;
  @Mixin private SchedulerOptions where;
  @Mixin private InputOptions input;
  @Mixin private WaitOptions waiting;
  @Mixin private StageOption staging;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    TimeLimit timeLimit = waiting.timeLimit(spec);
    ClusterClient scheduler = where.forSubmitting(input, staging.after(waiting.polling(spec)));
    Map<JobId, String> names = new LinkedHashMap<>();
    Map<JobId, JobSpec> specs = new HashMap<>();
    RowNames rows = RowNames.of(specs);
    List<JobSpec> jobs;
    List<JobStatus> ends;
    int status;
    try (Signals signals = new Signals()) {
      Announcer announcer = new Announcer(err, signals, where.reminder(input), id -> {});
      SubmittedWorkflow submitted;
      try {
        submitted = what.submit(scheduler, input, announcer);
      } catch (SubmissionException e) {
        return ExitStatus.report(e, spec.commandLine());
      }
      jobs = announcer.jobs();
      submitted.ids().forEach((name, id) -> names.put(id, name));
      jobs.forEach(job -> specs.put(submitted.job(job.name()).id(), job));
      try {
        Progress progress = new Progress(err, names, rows);
        if (follow) {
          PrintWriter out = waiting.wantsJson() ? err : spec.commandLine().getOut();
          progress.follow(new LogStream(scheduler, names, out, err), timeLimit);
        }
        ends = progress.await(scheduler, List.copyOf(names.keySet()), timeLimit);
        status = WaitOptions.exitStatus(ends, () -> submitted.status().succeeded());
      } catch (InterruptedException e) {
        return leaveOnSignal(submitted, signals);
      } catch (SchedulerException e) {
        if (signals.isArriving()) {
          return leaveOnSignal(submitted, signals);
        }
        ExitStatus.report(e, spec.commandLine());
        return leave(submitted, /* cancel= */ false);
      }
    }

    if (waiting.wantsJson()) {
      spec.commandLine().getOut().println(JobJson.ofStatuses(ends, names, rows));
    } else if (!follow) {
      printLogs(new LogPrinter(scheduler, spec.commandLine(), rows), jobs, ends);
    }
    return staging.fetch(scheduler, ends, status, err);
  }

  private int leaveOnSignal(SubmittedWorkflow submitted, Signals signals) {
    spec.commandLine().getErr().println();
    return leave(submitted, where.isOnThisMachine() && !signals.wasHangUp());
  }

  /** Jobs on a cluster are never cancelled, so that they keep their place in the queue. */
  private int leave(SubmittedWorkflow submitted, boolean cancel) {
    PrintWriter err = spec.commandLine().getErr();
    if (cancel) {
      submitted.cancel();
      err.println("cancelled");
    } else {
      String ids =
          submitted.ids().values().stream().map(JobId::toString).collect(Collectors.joining(" "));
      err.println("the work goes on; to stop it: jobwright cancel" + where.toRepeat() + " " + ids);
    }
    return ExitStatus.PARTLY_QUEUED;
  }

  private static boolean isWhollySkipped(JobStatus job) {
    return job.state() == JobState.SKIPPED
        && job.tasks().values().stream().allMatch(task -> task.state() == JobState.SKIPPED);
  }

  /** Those of failed jobs come first. A log that cannot be read does not change how a job ended. */
  private void printLogs(LogPrinter printer, List<JobSpec> jobs, List<JobStatus> ends) {
    IntStream.range(0, ends.size())
        .boxed()
        .filter(job -> !isWhollySkipped(ends.get(job)) && ends.get(job).isFinal())
        .filter(job -> ends.size() <= MOST_LOGS || !ends.get(job).succeeded())
        .sorted(Comparator.comparing(job -> ends.get(job).succeeded()))
        .limit(MOST_LOGS)
        .flatMap(
            job -> {
              String name = ends.size() == 1 ? "" : jobs.get(job).name();
              return printer.print(ends.get(job), name).stream();
            })
        .forEach(problem -> spec.commandLine().getErr().println("warning: " + problem));
  }
}
