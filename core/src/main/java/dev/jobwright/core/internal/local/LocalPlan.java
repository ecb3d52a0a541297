package dev.jobwright.core.internal.local;

import dev.jobwright.core.After;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Edge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The files of one local submission: its jobs' scripts, its supervisor, and what that is to run.
 */
public final class LocalPlan {
  /** Bash searches its arrays linearly, so the supervisor would be too slow with more. */
  private static final int MOST_TASKS = 100_000;

  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> LocalPlan.class.getResourceAsStream(file));
  private static final Layout PLAN = Layout.load(FILES, "plan.ftl");

  private final boolean isWorkflow;
  private final List<Map<String, Object>> jobs = new ArrayList<>();
  private final StringBuilder events = new StringBuilder();
  private final List<Artifact> scripts = new ArrayList<>();
  private final List<JobSpec> specs = new ArrayList<>();
  private long tasks;

  /** The id of a workflow's job holds its position, as in {@code 7.0}. */
  LocalPlan(boolean isWorkflow) {
    this.isWorkflow = isWorkflow;
  }

  /**
   * Adds the next job.
   *
   * @param parents what it waits for
   * @param children the edges that lead to it, each with its child's position in place of its own
   */
  void add(JobSpec job, Artifacts script, List<Edge> parents, List<Edge> children) {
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
    specs.add(job);
    jobs.add(values(job, parents, children));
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
            new TextFile("names", LocalListing.namesFile(isWorkflow, specs), false),
            new TextFile("guard.sh", FILES.text("guard.sh"), false),
            new TextFile("meter.sh", FILES.text("meter.sh"), false),
            new TextFile("supervisor.sh", FILES.text("supervisor.sh"), false)));
  }

  private static Map<String, Object> values(JobSpec job, List<Edge> parents, List<Edge> children) {
    Map<String, Object> values = new HashMap<>();
    long pairs = parents.stream().filter(Edge::each).count();
    values.put("parentCount", parents.size() - pairs);
    values.put("pairs", pairs);
    values.put("children", words(children.stream().filter(edge -> !edge.each())));
    values.put("taskChildren", words(children.stream().filter(Edge::each)));
    values.put("inheritsEnv", job.inheritEnv().orElse(true));
    values.put("secrets", String.join(" ", Secrets.sources(job)));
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
    mebibytes(job.resources()).ifPresent(asked -> values.put("mebibytes", asked));
    return values;
  }

  /** What the job asks for on its one machine. */
  private static Optional<Long> mebibytes(Resources asked) {
    long cpus = (long) asked.cpusPerTask().orElse(1) * ResourceMath.tasks(asked).orElse(1);
    return asked
        .memory()
        .filter(request -> request.scope() != MemoryRequest.Scope.GPU)
        .flatMap(
            request ->
                request
                    .amount()
                    .map(
                        each ->
                            each.toMebibytes()
                                * (request.scope() == MemoryRequest.Scope.CPU ? cpus : 1)));
  }

  private static List<Encoded> words(Stream<Edge> children) {
    return children
        .map(
            edge ->
                edge.parent() + (edge.on() == After.Outcome.SUCCESS ? "" : ":" + edge.outcome()))
        .map(Encoded::new)
        .toList();
  }
}
