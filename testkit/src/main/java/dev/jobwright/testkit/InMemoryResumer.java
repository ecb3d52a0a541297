package dev.jobwright.testkit;

import dev.jobwright.core.Resources;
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
import java.util.List;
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

  /** For the same, the run that was first submitted. */
  private final Map<JobId, InMemoryRuns.Run> originals = new HashMap<>();

  InMemoryResumer(InMemoryScheduler scheduler, InMemoryQueue queue, InMemoryRuns runs) {
    this.scheduler = scheduler;
    this.queue = queue;
    this.runs = runs;
  }

  SubmittedWorkflow resume(JobId id, Set<ResumeOption> options) {
    InMemoryRuns.Run run = runOf(id);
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
    InMemoryRuns.Run original = originalOf(run);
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
    return SubmittedWorkflow.of(scheduler, original.workflow(), ids, decision.plan().notes());
  }

  /** The job as it was first submitted and each time that it was resumed, by any of their ids. */
  List<InMemoryJob> attempts(JobId id) {
    InMemoryJob job = queue.job(id);
    InMemoryRuns.Run original = originalOf(runOf(id));
    return queue.jobs().stream()
        .filter(other -> other.spec().name().equals(job.spec().name()))
        .filter(other -> runs.of(other.id()).map(this::originalOf).equals(Optional.of(original)))
        .toList();
  }

  private InMemoryRuns.Run originalOf(InMemoryRuns.Run run) {
    return originals.getOrDefault(firstOf(run.queued()), run);
  }

  private InMemoryRuns.Run runOf(JobId id) {
    return runs.of(queue.job(id).id())
        .orElseThrow(
            () ->
                InMemoryRuns.refusal(
                    "unknown-reference",
                    "id",
                    "the run of " + id + " was cleaned",
                    "submit it anew"));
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
