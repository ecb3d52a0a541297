package dev.jobwright.testkit;

import dev.jobwright.core.Resources;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.resume.Growth;
import dev.jobwright.core.internal.resume.ResumePlan;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Resumes the runs of an {@link InMemoryScheduler}, by the plan that a real scheduler follows. */
final class InMemoryResumer {
  /** What the first call decided, and the ids of the whole run before it. */
  private record Decision(Set<ResumeOption> options, ResumePlan plan, Map<String, JobId> earlier) {}

  private final InMemoryScheduler scheduler;
  private final InMemoryQueue queue;
  private final InMemoryRuns runs;

  /** By the first job of the run that is resumed. */
  private final Map<JobId, Decision> decisions = new HashMap<>();

  /** For the first job of a resumed run, the jobs of the whole run that it stands for. */
  private final Map<JobId, Map<String, JobId>> wholeRuns = new HashMap<>();

  private final Map<JobId, Workflow> originals = new HashMap<>();

  InMemoryResumer(InMemoryScheduler scheduler, InMemoryQueue queue, InMemoryRuns runs) {
    this.scheduler = scheduler;
    this.queue = queue;
    this.runs = runs;
  }

  SubmittedWorkflow resume(JobId id, Set<ResumeOption> options) {
    InMemoryRuns.Run run =
        runs.of(queue.job(id).id())
            .orElseThrow(
                () ->
                    InMemoryRuns.refusal(
                        "unknown-reference",
                        "id",
                        "the run of " + id + " was cleaned",
                        "submit it anew"));
    JobId first = firstOf(run.queued());
    Decision decision = decisions.containsKey(first) ? decisions.get(first) : decide(run, options);
    if (!decision.options().equals(options)) {
      throw InMemoryRuns.refusal(
          "conflict",
          "run",
          "the run has been resumed already with other options",
          "resume that run once it has ended");
    }
    Map<String, JobId> ids = new LinkedHashMap<>(decision.earlier());
    ids.keySet().removeAll(decision.plan().leftOut());
    Workflow original = originals.getOrDefault(first, run.workflow());
    decision
        .plan()
        .workflow()
        .ifPresent(
            again -> {
              decisions.put(first, decision);
              Map<String, JobId> queued = runs.submit(Optional.of("resumed " + first), again);
              ids.putAll(queued);
              wholeRuns.put(firstOf(queued), ids);
              originals.put(firstOf(queued), original);
            });
    return SubmittedWorkflow.of(scheduler, original, ids, decision.plan().notes());
  }

  private Decision decide(InMemoryRuns.Run run, Set<ResumeOption> options) {
    Map<String, JobStatus> ends = new LinkedHashMap<>();
    run.queued().forEach((name, id) -> ends.put(name, queue.status(id)));
    Growth growth = new Growth(scheduler::usage, id -> Resources.none(), scheduler::dryRun);
    return new Decision(
        options,
        ResumePlan.of(run.workflow(), ends, options, UnaryOperator.identity(), growth),
        wholeRuns.getOrDefault(firstOf(run.queued()), run.queued()));
  }

  private static JobId firstOf(Map<String, JobId> ids) {
    return Collections.min(ids.values(), Comparator.comparing(JobId::value));
  }
}
