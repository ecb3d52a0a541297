package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The steps of a run that are not queued yet, and the jobs that they wait for. */
final class PendingSteps {
  /** How many steps are queued over one connection. */
  private static final int STEPS_PER_ATTEMPT = 500;

  private final String runName;
  private final RunPlan plan;
  private final QueuedSteps queued;

  /** Steps that an earlier call queued, and that have ended since. Nothing waits for them. */
  private final Set<Integer> ended = new HashSet<>();

  PendingSteps(String runName, RunPlan plan, QueuedSteps queued) {
    this.runName = runName;
    this.plan = plan;
    this.queued = queued;
  }

  /**
   * Asks about the queued jobs that these steps wait for, and remembers those that have ended.
   *
   * @return the first whose end means that its children can never start
   */
  Optional<JobStatus> reviewParents(Function<Collection<JobId>, Map<JobId, JobStatus>> status) {
    Map<JobId, List<Edge>> parents = queuedParents();
    for (JobStatus parent : status.apply(parents.keySet()).values()) {
      if (!parent.isFinal()) {
        continue;
      }
      for (Edge edge : parents.getOrDefault(parent.id(), List.of())) {
        if (!isMet(edge, parent)) {
          return Optional.of(parent);
        }
        ended.add(edge.parent());
      }
    }
    return Optional.empty();
  }

  /** Whether the end of a job lets all tasks that wait for it start. */
  private static boolean isMet(Edge edge, JobStatus end) {
    return switch (edge.on()) {
      case SUCCESS -> end.succeeded();
      case FAILURE -> !end.succeeded() && !edge.each() && end.state() != JobState.LOST;
      case ANY -> true;
    };
  }

  private Map<JobId, List<Edge>> queuedParents() {
    Map<JobId, List<Edge>> parents = new LinkedHashMap<>();
    List<RunPlan.Step> steps = plan.steps();
    for (RunPlan.Step step : steps.subList(queued.next(), steps.size())) {
      for (Edge edge : step.parents()) {
        queued
            .id(edge.parent())
            .ifPresent(id -> parents.computeIfAbsent(id, any -> new ArrayList<>()).add(edge));
      }
    }
    return parents;
  }

  /** The commands that queue the next steps, by step. */
  Map<Integer, String> nextCommands() {
    Map<Integer, String> commands = new LinkedHashMap<>();
    List<RunPlan.Step> steps = plan.steps();
    int first = queued.next();
    for (int step = first; step < Math.min(steps.size(), first + STEPS_PER_ATTEMPT); step++) {
      List<RunPlan.Prerequisite> parents = new ArrayList<>();
      for (Edge edge : steps.get(step).parents()) {
        if (!ended.contains(edge.parent())) {
          String id =
              queued
                  .handle(edge.parent())
                  .map(handle -> handle.split("@", 2)[0])
                  .orElse("${ids[" + edge.parent() + "]}");
          parents.add(RunPlan.Prerequisite.of(edge, id));
        }
      }
      commands.put(step, firstPartsId(step) + steps.get(step).command().apply(parents));
    }
    return commands;
  }

  /** Sets the id of a split array's first part, which an earlier attempt's shell may have got. */
  private String firstPartsId(int step) {
    return queued
        .array(step)
        .map(RunPlan.Job::step)
        .flatMap(
            first ->
                queued.handle(first).map(id -> "ids[" + first + "]=" + id.split("@", 2)[0] + "; "))
        .orElse("");
  }

  /** What a message calls the next step. */
  String nextName() {
    List<RunPlan.Job> jobs = queued.jobs(queued.next());
    String part =
        queued
            .array(queued.next())
            .filter(job -> job.lastStep() > job.step())
            .map(
                job ->
                    "part "
                        + (queued.next() - job.step() + 1)
                        + " of the "
                        + job.parts().orElseThrow()
                        + " of ")
            .orElse("");
    return part + Report.quote(jobs.size() == 1 ? jobs.get(0).name() : runName);
  }
}
