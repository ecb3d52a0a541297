package dev.jobwright.core.internal.resume;

import dev.jobwright.core.After;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.core.internal.workflow.RerunTasks;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What resuming a run queues. Working that out asks no scheduler.
 *
 * @param workflow the jobs that run again, whose arrays are marked as a {@link Rerun}; empty if
 *     there is nothing to resume
 * @param leftOut the handlers that are no longer needed, and whose old state would pass for a
 *     failure
 */
public record ResumePlan(Optional<Workflow> workflow, Set<String> leftOut, List<Diagnostic> notes) {
  private static final int MOST_NAMED = 5;
  private static final String NOT_ENDED = "the run has not ended: ";

  /**
   * Plans for a run, which for a single job is a workflow of that job.
   *
   * @param ends by name; a job that was never queued has none
   * @param completion gives a job that runs again whatever the workflow lacks of it
   * @param growth is used only with {@link ResumeOption#GROW}
   * @throws RefusedException if a job has not ended, is lost or cannot grow
   */
  public static ResumePlan of(
      Workflow run,
      Map<String, JobStatus> ends,
      Set<ResumeOption> options,
      UnaryOperator<JobSpec> completion,
      Growth growth) {
    requireEnded(ends.values());
    WorkflowGraph graph = WorkflowGraph.of(run);
    RerunTasks tasks =
        new RerunTasks(
            graph,
            job -> tasksIn(JobState.SUCCEEDED, graph.job(job), ends.get(graph.job(job).name())));
    if (!options.contains(ResumeOption.INCLUDE_LOST)) {
      requireNoneLost(graph, tasks, ends);
    }
    Report report = new Report();
    Workflow.Builder again = Workflow.builder(run.name());
    Set<String> leftOut = new HashSet<>();
    boolean any = false;
    boolean grown = false;
    for (int position = 0; position < graph.size(); position++) {
      JobStatus end = ends.get(graph.job(position).name());
      if (tasks.runsAgain(position)) {
        JobSpec asBefore = completion.apply(tasks.narrowed(position));
        JobSpec job =
            end != null && options.contains(ResumeOption.GROW)
                ? growth.grow(asBefore, end, report)
                : asBefore;
        warnOfArrayId(job, report);
        add(again, job, tasks.conditions(position));
        any = true;
        grown |= !job.resources().equals(asBefore.resources());
      } else if (end == null || !(end.succeeded() || end.state() == JobState.SKIPPED)) {
        leftOut.add(graph.job(position).name());
      }
    }
    if (!any) {
      report.note(
          RunCode.RESUME,
          "",
          "nothing to resume: the run has succeeded",
          "submit it anew to run it again");
    } else if (options.contains(ResumeOption.GROW) && !grown && !report.hasErrors()) {
      report.warning(
          RunCode.RESUME,
          "",
          "nothing grows, since the scheduler does not say that a job ran out of memory or time",
          "if one did, submit it with a larger request");
    }
    List<Diagnostic> notes = report.orThrow();
    return new ResumePlan(any ? Optional.of(again.build()) : Optional.empty(), leftOut, notes);
  }

  static void add(Workflow.Builder workflow, JobSpec job, List<After> conditions) {
    if (conditions.isEmpty()) {
      workflow.job(job);
    } else {
      workflow.job(job, conditions.get(0), conditions.stream().skip(1).toArray(After[]::new));
    }
  }

  /** Whether a run was refused only because its jobs are still going. */
  public static boolean isForGoingJobs(RefusedException refusal) {
    return refusal.errors().stream().allMatch(error -> error.message().startsWith(NOT_ENDED));
  }

  static void requireEnded(Collection<JobStatus> statuses) {
    List<JobStatus> going = statuses.stream().filter(status -> !status.isFinal()).toList();
    if (!going.isEmpty()) {
      throw Require.refusal(
          CoreCode.CONFLICT, "run", NOT_ENDED + named(going), "wait for its jobs, or cancel them");
    }
  }

  /** A lost job that follows one that runs again is no riddle: it runs again in any case. */
  private static void requireNoneLost(
      WorkflowGraph graph, RerunTasks tasks, Map<String, JobStatus> ends) {
    List<JobStatus> lost = new ArrayList<>();
    for (int job = 0; job < graph.size(); job++) {
      JobStatus end = ends.get(graph.job(job).name());
      if (end != null
          && tasksIn(JobState.LOST, graph.job(job), end).intersects(tasks.unsuccessful(job))) {
        lost.add(end);
      }
    }
    if (!lost.isEmpty()) {
      throw Require.refusal(
          CoreCode.AMBIGUOUS_VALUE,
          "run",
          "it is not known what has succeeded: " + named(lost),
          "to run again all that is lost, add --include-lost, or ResumeOption.INCLUDE_LOST");
    }
  }

  private static BitSet tasksIn(JobState state, JobSpec job, @Nullable JobStatus end) {
    BitSet tasks = new BitSet();
    if (end == null) {
      return tasks;
    }
    if (Jobs.array(job).isEmpty()) {
      tasks.set(0, end.state() == state);
      return tasks;
    }
    Jobs.array(job)
        .orElseThrow()
        .indices()
        .filter(index -> stateOf(index, end) == state)
        .forEach(tasks::set);
    return tasks;
  }

  /** A task that is missing among the others was never queued, unless the array is lost. */
  private static JobState stateOf(int index, JobStatus array) {
    JobStatus task = array.tasks().getOrDefault(index, array);
    boolean missing = !array.tasks().isEmpty() && !array.tasks().containsKey(index);
    return missing && array.succeeded() ? JobState.SKIPPED : task.state();
  }

  private static void warnOfArrayId(JobSpec job, Report report) {
    String id = Word.arrayId().toString();
    if (Rerun.isPartial(job) && JobWords.reads(job, WordPart.Kind.ARRAY_ID)) {
      report.warning(
          RunCode.RESUME,
          "",
          Report.quote(job.name())
              + " reads "
              + id
              + ", which for the tasks that run again is the new array's id",
          "look for the other tasks' files under the old id");
    }
  }

  private static String named(List<JobStatus> jobs) {
    return jobs.stream()
            .limit(MOST_NAMED)
            .map(JobStatus::toString)
            .collect(Collectors.joining("; "))
        + (jobs.size() > MOST_NAMED ? "; and " + (jobs.size() - MOST_NAMED) + " more" : "");
  }
}
