package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Signals;
import dev.jobwright.cli.internal.display.JobJson;
import dev.jobwright.cli.internal.display.Progress;
import dev.jobwright.cli.internal.display.RowNames;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.resume.ResumePlan;
import dev.jobwright.core.internal.resume.Resumer;
import dev.jobwright.core.internal.resume.Resumption;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "resume",
    description = {
      "Resubmits the jobs of a run that did not succeed.",
      "The jobs that depend on them are resubmitted too. Prints the id of each job of the run."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ResumeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "RUN",
      arity = "0..1",
      description =
          "The id of one of the run's jobs, its --key, or its directory under"
              + " .jobwright/. By default the last run that was submitted from the directory.")
  private @Nullable String run;

  @Option(
      names = "--grow",
      description =
          "Doubles the memory or time limit of each job that exceeded it, within the"
              + " site's limits.")
  private boolean grow;

  @Option(
      names = "--include-lost",
      description = "Also resubmits lost jobs, whose result the scheduler no longer knows.")
  private boolean includeLost;

  @Option(
      names = "--wait",
      description = "Waits for the jobs to end, and exits 0 only if the whole run has succeeded.")
  private boolean wait;

  @Mixin private SchedulerOptions where;
  @Mixin private WaitOptions waiting;
  @Mixin private StageOption staging;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    TimeLimit timeLimit = waiting.timeLimit(spec);
    where.adviseOnUnreadParameters(
        "the jobs stay as they were first submitted; to change them, submit the file again");
    RunChoice choice =
        RunChoice.of(Optional.ofNullable(run), where, staging.after(waiting.polling(spec)));
    SubmittedWorkflow whole;
    try (Signals signals = new Signals()) {
      whole = resume(choice.record(), choice.scheduler().withListener(announcer(signals)));
    } catch (SubmissionException e) {
      print(e.queued());
      return ExitStatus.report(e, spec.commandLine());
    }
    whole.warnings().forEach(err::println);
    if (waits()) {
      return await(whole, choice.scheduler(), timeLimit);
    }
    print(whole.ids());
    return out.checkError() ? ExitStatus.PARTLY_QUEUED : 0;
  }

  private boolean waits() {
    return wait || waiting.hasTimeout();
  }

  /**
   * To wait for a last run that is a resumption and still going, this repeats the call that made
   * it.
   */
  private SubmittedWorkflow resume(RunRecord record, ClusterClient scheduler) {
    Resumer resumer = new Resumer(scheduler);
    try {
      return resumer.resume(record, options());
    } catch (RefusedException e) {
      if (!ResumePlan.isForGoingJobs(e)) {
        throw e;
      }
      Optional<String> resumed = Resumption.resumedBy(record);
      if (run == null && waits() && resumed.isPresent()) {
        Set<ResumeOption> first = Resumption.read(scheduler.runs(), record).options();
        if (first.containsAll(options())) {
          return resumer.resume(scheduler.runs().read(resumed.get()), List.copyOf(first));
        }
      }
      throw Require.refusal(
          CoreCode.CONFLICT,
          "run",
          e.errors().get(0).message(),
          "cancel its jobs, or wait for them: jobwright status --wait"
              + where.toRepeat()
              + record.ids().values().stream().map(id -> " " + id).collect(Collectors.joining()));
    }
  }

  private List<ResumeOption> options() {
    List<ResumeOption> options = new ArrayList<>();
    if (grow) {
      options.add(ResumeOption.GROW);
    }
    if (includeLost) {
      options.add(ResumeOption.INCLUDE_LOST);
    }
    return options;
  }

  private SubmissionListener announcer(Signals signals) {
    return new SubmissionListener() {
      @Override
      public void begins(List<JobSpec> jobs) {
        signals.catchFromNow();
      }

      @Override
      public void queued(String name, JobId id, boolean earlier) {
        String news = earlier ? ": was submitted when this run was first resumed" : ": submitted";
        spec.commandLine().getErr().println(id + " " + name + news);
      }
    };
  }

  private int await(SubmittedWorkflow whole, ClusterClient scheduler, TimeLimit timeLimit)
      throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Map<JobId, String> names = new LinkedHashMap<>();
    whole.ids().forEach((name, id) -> names.put(id, name));
    List<JobStatus> ends;
    try {
      ends =
          new Progress(spec.commandLine().getErr(), names, RowNames.NONE)
              .await(scheduler, List.copyOf(names.keySet()), timeLimit);
    } catch (SchedulerException e) {
      print(whole.ids());
      ExitStatus.report(e, spec.commandLine());
      return ExitStatus.PARTLY_QUEUED;
    }
    RowNames rows = new RowNames(scheduler.taskRows()::of);
    if (waiting.wantsJson()) {
      out.println(JobJson.ofStatuses(ends, names, rows));
    } else {
      ends.forEach(end -> out.println(end.id() + " " + rows.summary(end).replace('\n', ' ')));
    }
    int status = WaitOptions.exitStatus(ends, () -> whole.status().succeeded());
    return status == ExitStatus.STILL_GOING
        ? status
        : staging.fetch(scheduler, ends, status, spec.commandLine().getErr());
  }

  private void print(Map<String, JobId> ids) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    if (waiting.wantsJson()) {
      out.println(JobJson.ofIds(ids));
    } else {
      ids.values().forEach(out::println);
    }
  }
}
