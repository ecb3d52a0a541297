package dev.jobwright.cli;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.resume.Resumer;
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
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "resume",
    description =
        "Queues again what did not succeed in a run, and all that comes after it. Prints the id of"
            + " each job of the run.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ResumeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "RUN",
      arity = "0..1",
      description = "A job's id, a key or a run's folder. By default the directory's last run.")
  private @Nullable String run;

  @Option(
      names = "--grow",
      description = "Doubles the memory or time that a job ran out of, within the site's limits.")
  private boolean grow;

  @Option(
      names = "--include-lost",
      description = "Also runs again the jobs of which it is not known how they ended.")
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
    RunChoice choice =
        RunChoice.of(Optional.ofNullable(run), where, staging.after(waiting.polling(spec)));
    RunRecord record = choice.record();
    SubmittedWorkflow whole;
    try (Signals signals = new Signals()) {
      whole =
          new Resumer(choice.scheduler().withListener(announcer(signals)))
              .resume(record, options());
    } catch (SubmissionException e) {
      print(e.queued());
      return Main.report(e, spec.commandLine());
    }
    whole.warnings().forEach(err::println);
    if (wait || waiting.hasTimeout()) {
      return await(whole, choice.scheduler(), timeLimit);
    }
    print(whole.ids());
    return out.checkError() ? Main.PARTLY_QUEUED : 0;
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
        String news =
            earlier
                ? ": was submitted when this run was first resumed; if it fails, resume this id"
                : ": submitted";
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
      Main.report(e, spec.commandLine());
      return Main.PARTLY_QUEUED;
    }
    RowNames rows = new RowNames(scheduler.taskRows()::of);
    if (waiting.wantsJson()) {
      out.println(JobJson.ofStatuses(ends, names, rows));
    } else {
      ends.forEach(end -> out.println(end.id() + " " + rows.summary(end).replace('\n', ' ')));
    }
    int status = WaitOptions.exitStatus(ends, () -> whole.status().succeeded());
    return status == Main.STILL_GOING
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
