package dev.jobwright.core.internal.runs;

import dev.jobwright.core.run.JobId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The steps of a run that are known to be queued, with their handles. Thread-safe. */
final class QueuedSteps {
  private final String scheduler;
  private final RunPlan plan;
  private final RunRequest.Listener listener;
  private final Map<Integer, List<RunPlan.Job>> jobsByStep;
  private final Map<Integer, String> handles = new HashMap<>();
  private int firstMissing;
  private boolean adopting;

  QueuedSteps(String scheduler, RunPlan plan, RunRequest.Listener listener) {
    this.scheduler = scheduler;
    this.plan = plan;
    this.listener = listener;
    this.jobsByStep = plan.jobs().stream().collect(Collectors.groupingBy(RunPlan.Job::step));
  }

  /** Says whether the steps that are added from now on were queued by an earlier call. */
  synchronized void setAdopting(boolean adopting) {
    this.adopting = adopting;
  }

  synchronized void add(int step, String handle) {
    if (handles.putIfAbsent(step, handle) == null) {
      jobs(step)
          .forEach(
              job -> listener.queued(job.name(), RunRecord.id(scheduler, job, handle), adopting));
    }
  }

  synchronized Optional<String> handle(int step) {
    return Optional.ofNullable(handles.get(step));
  }

  /** The id of the step's first job. */
  Optional<JobId> id(int step) {
    return handle(step).map(handle -> RunRecord.id(scheduler, jobs(step).get(0), handle));
  }

  /** Steps are queued in order, so this is also how many are queued. */
  synchronized int next() {
    while (handles.containsKey(firstMissing)) {
      firstMissing++;
    }
    return firstMissing;
  }

  boolean isComplete() {
    return next() == plan.steps().size();
  }

  synchronized Map<String, JobId> ids() {
    return RunRecord.ids(scheduler, plan.jobs(), handles);
  }

  /** The handles of those that were queued on hold. */
  List<String> held() {
    return IntStream.range(0, next())
        .filter(step -> plan.steps().get(step).mark().held())
        .mapToObj(step -> handle(step).orElseThrow())
        .toList();
  }

  List<RunPlan.Job> jobs(int step) {
    return jobsByStep.getOrDefault(step, List.of());
  }
}
