package dev.jobwright.condor.internal.dag;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.submit.CondorExtensions;
import dev.jobwright.condor.internal.submit.NativeCommands;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workflow as a file for {@code condor_submit_dag}, and the files of its jobs. */
public final class Dag {
  /** What DAGMan takes for the exit code of a job that was removed, as at its time limit. */
  private static final int REMOVED = -1002;

  private static final Pattern GETENV = Pattern.compile("(?im)^getenv *= *(.+)$");

  private static final Pattern ENV_MACRO = Pattern.compile("\\$ENV\\((\\w+)");

  private final WorkflowGraph graph;
  private final String stem;
  private final List<String> nodes;
  private final List<Artifact> companions = new ArrayList<>();
  private final Set<String> directories = new LinkedHashSet<>();
  private final Set<String> variables = new TreeSet<>();
  private final List<Diagnostic> warnings;
  private boolean throttled;

  /**
   * Renders the jobs.
   *
   * @param renderer gives a job's files, named after the second argument
   */
  public Dag(Workflow workflow, BiFunction<JobSpec, String, Artifacts> renderer) {
    this.graph = WorkflowGraph.of(workflow);
    this.stem = TextFile.stem(workflow.name());
    this.nodes = DagNames.of(workflow);
    Report report = new Report(workflow);
    check(report);
    for (Artifacts files :
        graph.renderEach(report, job -> renderer.apply(asNode(graph.job(job)), nodes.get(job)))) {
      companions.addAll(files.files());
      directories.addAll(files.directories());
      addVariables(files.main());
    }
    if (throttled) {
      String config =
          """
          # When DAGMan submits by itself, it passes over max_materialize.
          DAGMAN_USE_DIRECT_SUBMIT = False
          """;
      companions.add(new TextFile(configName(), config, false));
    }
    this.warnings = report.orThrow();
  }

  public static Artifacts render(Workflow workflow, Site site, Templates templates) {
    Dag dag = new Dag(workflow, (job, node) -> SubmitFile.render(job, site, templates, node));
    return new ArtifactSet(
        Copies.plusAll(List.of(dag.file("", List.of())), dag.companions()),
        dag.warnings(),
        dag.directories());
  }

  /** The node of each job, by position. */
  public List<String> nodes() {
    return nodes;
  }

  /** All files but the DAG's own. */
  public List<Artifact> companions() {
    return companions;
  }

  public List<String> directories() {
    return List.copyOf(directories);
  }

  public List<Diagnostic> warnings() {
    return warnings;
  }

  /**
   * The DAG file.
   *
   * @param folder the way to the other files from where the DAG is submitted, with its last slash
   * @param settings further lines for its top
   */
  public Artifact file(String folder, List<String> settings) {
    StringBuilder head = new StringBuilder();
    if (throttled) {
      line(head, "CONFIG " + folder + configName());
    }
    if (!variables.isEmpty()) {
      line(head, "ENV GET " + (variables.contains("*") ? "*" : String.join(" ", variables)));
    }
    settings.forEach(setting -> line(head, setting));
    StringBuilder jobs = new StringBuilder();
    StringBuilder edges = new StringBuilder();
    // Jobs with the same parents share a line, which keeps a join of two wide stages short.
    Map<List<Integer>, List<Integer>> children = new LinkedHashMap<>();
    for (int job = 0; job < graph.size(); job++) {
      String node = nodes.get(job);
      JobSpec spec = graph.job(job);
      if (!node.equals(spec.name())) {
        line(jobs, "# The job " + Report.quote(spec.name()));
      }
      line(jobs, "JOB " + node + " " + folder + node + ".sub");
      if (isRetriedByDagman(spec)) {
        line(jobs, "RETRY " + node + " " + spec.retries() + " UNLESS-EXIT " + REMOVED);
      }
      if (!graph.parents(job).isEmpty()) {
        children.computeIfAbsent(graph.parents(job), parents -> new ArrayList<>()).add(job);
      }
    }
    children.forEach(
        (before, after) -> line(edges, "PARENT " + names(before) + " CHILD " + names(after)));
    String text =
        Stream.of(head, jobs, edges)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n"));
    return new TextFile(stem + ".dag", text, false);
  }

  private void check(Report report) {
    boolean noted = false;
    for (int job = 0; job < graph.size(); job++) {
      JobSpec spec = graph.job(job);
      Optional<ArraySpec> array = Jobs.array(spec);
      List<NativeCommand> natives = CondorExtensions.options(spec).commands();
      throttled |=
          array.filter(indices -> indices.throttle().isPresent()).isPresent()
              || new NativeCommands(natives).hasAny("max_materialize", "max_idle");
      if (natives.stream().filter(CommandTable::isQueue).count() > 1) {
        report.error(
            CoreCode.UNSUPPORTED,
            WorkflowGraph.field(job) + ".condor.commands.queue",
            "DAGMan reads only a job's first queue statement",
            "make a job of each statement");
      }
      if (array.isPresent() && !noted) {
        noted = true;
        report.note(
            CoreCode.NOT_ENFORCED,
            WorkflowGraph.field(job) + (spec.array().isPresent() ? ".array" : ".rows"),
            "when one task of an array fails, DAGMan removes its other tasks",
            "nothing, unless they must all run; then make a job of each");
      }
    }
  }

  /** A job's {@code getenv} reads DAGMan's environment, which has only what the DAG asks for. */
  private void addVariables(Artifact submitFile) {
    ENV_MACRO.matcher(submitFile.text()).results().forEach(macro -> variables.add(macro.group(1)));
    for (Matcher line = GETENV.matcher(submitFile.text()); line.find(); ) {
      for (String name : line.group(1).split("[\\s,;]+", -1)) {
        if (name.equalsIgnoreCase("true")) {
          variables.add("*");
        } else if (name.matches("[\\w*]+") && !name.equalsIgnoreCase("false")) {
          variables.add(name);
        }
      }
    }
  }

  /** {@code RETRY} would run a whole array again, so its tasks keep their {@code max_retries}. */
  private static boolean isRetriedByDagman(JobSpec job) {
    return job.retries() > 0
        && Jobs.array(job).isEmpty()
        && !new NativeCommands(CondorExtensions.options(job).commands())
            .hasAny("queue", "retry_until", "success_exit_code", "max_retries");
  }

  private static JobSpec asNode(JobSpec job) {
    return isRetriedByDagman(job) ? job.toBuilder().retries(0).build() : job;
  }

  private String configName() {
    return stem + ".dag.config";
  }

  private String names(List<Integer> jobs) {
    return jobs.stream().map(nodes::get).collect(Collectors.joining(" "));
  }

  private static void line(StringBuilder text, String line) {
    text.append(line).append('\n');
  }
}
