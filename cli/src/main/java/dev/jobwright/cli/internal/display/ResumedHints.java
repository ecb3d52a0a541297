package dev.jobwright.cli.internal.display;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.resume.Resumption;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Points from jobs that did not succeed to those that took their place. */
public final class ResumedHints {
  /** Each costs a few calls to the host. */
  private static final int MOST_RUNS = 3;

  private ResumedHints() {}

  public static void print(
      Collection<JobStatus> statuses, ClusterClient scheduler, PrintWriter err) {
    List<JobId> open = new ArrayList<>();
    statuses.stream()
        .filter(status -> status.isFinal() && !status.succeeded())
        .forEach(status -> open.add(status.id()));
    Runs runs = scheduler.runs();
    Function<JobId, String> handle = scheduler.control()::handle;
    try {
      for (int asked = 0; asked < MOST_RUNS && !open.isEmpty(); asked++) {
        String first = handle.apply(open.get(0));
        Optional<RunRecord> run = runs.withHandle(first).filter(runs::stillKnows);
        run.ifPresent(found -> print(found, latestIds(found, runs), open, handle, err));
        List<String> done =
            run.stream().flatMap(found -> found.ids().values().stream()).map(handle).toList();
        open.removeIf(id -> handle.apply(id).equals(first) || done.contains(handle.apply(id)));
      }
    } catch (SchedulerException | RefusedException e) {
      // The states are printed, and do not depend on the directory's records.
    }
  }

  private static void print(
      RunRecord run,
      Map<String, JobId> latest,
      List<JobId> asked,
      Function<JobId, String> handle,
      PrintWriter err) {
    // The id of a task or of a whole workflow stands for the jobs that were queued with it.
    List<String> handles =
        asked.stream().filter(id -> !run.ids().containsValue(id)).map(handle).toList();
    run.ids()
        .forEach(
            (name, id) -> {
              if (latest.containsKey(name)
                  && (asked.contains(id) || handles.contains(handle.apply(id)))) {
                err.println(id + " was resumed as " + latest.get(name));
              }
            });
  }

  private static Map<String, JobId> latestIds(RunRecord run, Runs runs) {
    Map<String, JobId> ids = new HashMap<>();
    Optional<RunRecord> next = runs.withKey(Resumption.keyFor(run));
    while (next.isPresent()) {
      ids.putAll(next.get().ids());
      next = runs.withKey(Resumption.keyFor(next.get()));
    }
    return ids;
  }
}
