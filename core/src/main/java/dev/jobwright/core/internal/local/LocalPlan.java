package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The files of one local submission: its jobs' scripts, its supervisor, and what that is to run.
 */
public final class LocalPlan {
  /** Bash searches its arrays linearly, so the supervisor would be too slow with more. */
  private static final int MOST_TASKS = 100_000;

  private static final ResourceFiles FILES = ResourceFiles.of(LocalPlan.class::getResourceAsStream);
  private static final Layout PLAN = Layout.load(FILES, "plan.ftl");

  private final boolean isWorkflow;
  private final List<Map<String, Object>> jobs = new ArrayList<>();
  private final StringBuilder events = new StringBuilder();
  private final List<Artifact> scripts = new ArrayList<>();
  private long tasks;

  /** The id of a workflow's job holds its position, as in {@code 7.0}. */
  LocalPlan(boolean isWorkflow) {
    this.isWorkflow = isWorkflow;
  }

  /**
   * Adds the next job.
   *
   * @param children the positions of the jobs that wait for it
   */
  void add(JobSpec job, Artifacts script, int parentCount, List<Integer> children) {
    tasks += Jobs.array(job).map(array -> array.indices().count()).orElse(1L);
    if (tasks > MOST_TASKS) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "array",
          "one local submission runs at most " + MOST_TASKS + " tasks",
          "submit it in parts, or on a cluster");
    }
    int position = jobs.size();
    scripts.add(new TextFile(position + ".sh", script.main().text(), true));
    events.append(LocalRecord.heading(position, job));
    jobs.add(values(job, parentCount, children));
  }

  /** With no parallelism given, as many tasks run at a time as the host has processors. */
  List<Artifact> files(OptionalInt parallelism) {
    Map<String, Object> values = new HashMap<>(Map.of("jobs", jobs, "isWorkflow", isWorkflow));
    parallelism.ifPresent(most -> values.put("parallelism", most));
    return Copies.plusAll(
        scripts,
        List.of(
            new TextFile("plan", PLAN.render(values, new ShellQuoting(Shell.BASH)), false),
            new TextFile("events", events.toString(), false),
            new TextFile("guard.sh", FILES.text("guard.sh"), false),
            new TextFile("supervisor.sh", FILES.text("supervisor.sh"), false)));
  }

  private static Map<String, Object> values(JobSpec job, int parentCount, List<Integer> children) {
    Map<String, Object> values = new HashMap<>();
    values.put("parentCount", parentCount);
    values.put("children", children);
    values.put("inheritsEnv", job.inheritEnv().orElse(true));
    Jobs.array(job)
        .ifPresent(
            array -> {
              values.put("indices", array.indices().boxed().toList());
              array.throttle().ifPresent(most -> values.put("throttle", most));
            });
    job.resources()
        .timeLimit()
        .flatMap(TimeLimit::duration)
        .filter(limit -> job.checkpoint().isEmpty()) // Its script applies it to each attempt.
        .ifPresent(limit -> values.put("seconds", limit.toSeconds()));
    return values;
  }
}
