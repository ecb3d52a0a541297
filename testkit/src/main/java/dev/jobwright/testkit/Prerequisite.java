package dev.jobwright.testkit;

import dev.jobwright.core.After;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What a job of an {@link InMemoryScheduler} waits for. */
@FunctionalInterface
interface Prerequisite {
  /** From best to worst. */
  enum Verdict {
    MET,
    OPEN,
    NEVER
  }

  Verdict verdict(int task, Function<JobId, JobStatus> statuses);

  static Prerequisite of(JobId parent, After.Outcome on, boolean each) {
    return (task, statuses) -> {
      JobStatus whole = statuses.apply(parent);
      JobStatus awaited = each ? whole.tasks().get(task) : whole;
      if (awaited == null) {
        return Verdict.MET; // The array was resumed without that task, which had succeeded.
      }
      if (!awaited.isFinal()) {
        return Verdict.OPEN;
      }
      return rulesOut(on, awaited) ? Verdict.NEVER : Verdict.MET;
    };
  }

  static Prerequisite started(JobId parent) {
    return (task, statuses) ->
        Set.of(JobState.PENDING, JobState.HELD).contains(statuses.apply(parent).state())
            ? Verdict.OPEN
            : Verdict.MET;
  }

  static Prerequisite all(List<Prerequisite> parts) {
    return (task, statuses) ->
        parts.stream()
            .map(part -> part.verdict(task, statuses))
            .max(Comparator.naturalOrder())
            .orElse(Verdict.MET);
  }

  static Prerequisite any(List<Prerequisite> parts) {
    return (task, statuses) ->
        Collections.min(parts.stream().map(part -> part.verdict(task, statuses)).toList());
  }

  /** Whether a parent with this status keeps its child from ever running. */
  static boolean rulesOut(After.Outcome on, JobStatus parent) {
    return parent.isFinal()
        && on == (parent.succeeded() ? After.Outcome.FAILURE : After.Outcome.SUCCESS);
  }
}
