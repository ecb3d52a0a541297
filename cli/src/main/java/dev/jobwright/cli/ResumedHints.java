package dev.jobwright.cli;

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

/** Points from jobs that did not succeed to those that took their place. */
final class ResumedHints {
  /** Each costs a few calls to the host. */
  private static final int MOST_RUNS = 3;

  private ResumedHints() {}

  static void print(Collection<JobStatus> statuses, ClusterClient scheduler, PrintWriter err) {
    List<JobId> open = new ArrayList<>();
    statuses.stream()
        .filter(status -> status.isFinal() && !status.succeeded())
        .forEach(status -> open.add(status.id()));
    Runs runs = scheduler.runs();
    try {
      for (int asked = 0; asked < MOST_RUNS && !open.isEmpty(); asked++) {
        JobId first = open.get(0);
        runs.withHandle(scheduler.control().handle(first))
            .filter(runs::stillKnows)
            .ifPresent(run -> print(run, latestIds(run, runs), open, err));
        open.remove(first);
      }
    } catch (SchedulerException | RefusedException e) {
      // The states are printed, and do not depend on the directory's records.
    }
  }

  private static void print(
      RunRecord run, Map<String, JobId> latest, List<JobId> open, PrintWriter err) {
    run.ids()
        .forEach(
            (name, id) -> {
              if (open.remove(id) && latest.containsKey(name)) {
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
