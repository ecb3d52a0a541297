package dev.jobwright.core.internal.runs;

import dev.jobwright.core.run.JobId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The steps of a run that are known to be queued, with their handles. Thread-safe. */
final class QueuedSteps {
  private final String scheduler;
  private final RunPlan plan;
  private final RunRequest.Listener listener;
  private final Map<Integer, List<RunPlan.Job>> jobsByStep = new HashMap<>();
  private final Map<Integer, String> handles = new HashMap<>();
  private int firstMissing;
  private boolean adopting;

  QueuedSteps(String scheduler, RunPlan plan, RunRequest.Listener listener) {
    this.scheduler = scheduler;
    this.plan = plan;
    this.listener = listener;
    for (RunPlan.Job job : plan.jobs()) {
      for (int step = job.step(); step <= job.lastStep(); step++) {
        jobsByStep.computeIfAbsent(step, any -> new ArrayList<>(1)).add(job);
      }
    }
  }

  /** Says whether the steps that are added from now on were queued by an earlier call. */
  synchronized void setAdopting(boolean adopting) {
    this.adopting = adopting;
  }

  synchronized void add(int step, String handle) {
    if (handles.putIfAbsent(step, handle) == null) {
      for (RunPlan.Job job : jobs(step)) {
        if (step == job.lastStep()) {
          listener.queued(
              job.name(), RunRecord.id(scheduler, job, handles).orElseThrow(), adopting);
        }
      }
    }
  }

  synchronized Optional<String> handle(int step) {
    return Optional.ofNullable(handles.get(step));
  }

  /** The id of the step's first job. A step that belongs to no job has its handle as its id. */
  synchronized Optional<JobId> id(int step) {
    return handle(step)
        .flatMap(
            handle ->
                jobs(step).isEmpty()
                    ? Optional.of(JobId.of(scheduler, handle))
                    : RunRecord.id(scheduler, jobs(step).get(0), handles));
  }

  /** The array in parts that this step belongs to. */
  Optional<RunPlan.Job> array(int step) {
    return jobs(step).stream().filter(job -> job.parts().isPresent()).findFirst();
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
