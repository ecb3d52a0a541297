package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The run that the command line names, with the client of its scheduler. */
record RunChoice(RunRecord record, ClusterClient scheduler) {
  /** The text is an id, a key or a folder. Without one, it is the directory's last run. */
  static RunChoice of(Optional<String> text, SchedulerOptions where, UnaryOperator<Host> polling) {
    Runs runs = where.forRecords().runs();
    RunRecord record =
        text.isEmpty()
            ? last(runs, where)
            : runs.withKey(text.get())
                .or(() -> withId(text.get(), where))
                .or(() -> inFolder(text.get(), runs))
                .orElseThrow(
                    () ->
                        unknown(
                            "no run in "
                                + where.searched()
                                + " has the id, key or folder "
                                + Report.quote(text.get()),
                            where));
    if (where.forRunOn(record.scheduler()).isEmpty()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "run",
          "the run in " + record.folder() + " is on " + record.scheduler(),
          "leave out --on; a run is resumed on its own scheduler");
    }
    return new RunChoice(record, where.forIds(List.of(JobId.of(record.scheduler(), "0")), polling));
  }

  /** A record that cannot be read may be the last, and another must not be resumed in its place. */
  private static RunRecord last(Runs runs, SchedulerOptions where) {
    List<String> unreadable = new ArrayList<>();
    List<RunRecord> records = runs.list(unreadable::add);
    if (!unreadable.isEmpty()) {
      throw Require.invalid("run", unreadable.get(0), "name the run to resume");
    }
    return records.stream()
        .filter(record -> where.forRunOn(record.scheduler()).isPresent())
        .max(RunRecord.OLDEST_FIRST)
        .orElseThrow(() -> unknown(where.noRuns(), where));
  }

  private static Optional<RunRecord> withId(String text, SchedulerOptions where) {
    try {
      List<JobId> ids = where.ids(List.of(text));
      ClusterClient scheduler = where.forIds(ids, host -> host);
      return scheduler.runs().withHandle(scheduler.control().handle(ids.get(0)));
    } catch (RefusedException notAnId) {
      return Optional.empty();
    }
  }

  /** A folder's name is unique, so the path to it does not matter. */
  private static Optional<RunRecord> inFolder(String path, Runs runs) {
    String name = "/" + path.replaceAll("/++$", "").replaceAll("(?s).*/", "");
    return runs.list(unreadable -> {}).stream()
        .filter(run -> run.folder().endsWith(name))
        .findAny();
  }

  private static RefusedException unknown(String message, SchedulerOptions where) {
    return Require.refusal(
        CoreCode.UNKNOWN_REFERENCE,
        "run",
        message,
        where.toSearchElsewhere() + "; jobwright list --runs shows the runs");
  }
}
