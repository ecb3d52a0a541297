package dev.jobwright.condor.internal.dag;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.submit.CondorExtensions;
import dev.jobwright.condor.internal.submit.NativeCommands;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.condor.internal.syntax.ContinuedLines;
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
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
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
import java.util.stream.IntStream;

/** A workflow as a file for {@code condor_submit_dag}, and the files of its jobs. */
public final class Dag {

  private static final Pattern GETENV = Pattern.compile("(?im)^[ \\t]*getenv[ \\t]*= *(.+)$");

  private static final Pattern ENV_MACRO = Pattern.compile("\\$ENV\\((\\w+)");

  private static final ResourceFiles FILES = ResourceFiles.of(Dag.class::getResourceAsStream);
  private static final Layout LAYOUT = Layout.load(FILES, "dag.ftl");

  /** A DAG file has no escapes. Outside comments it holds only numbers and names that need none. */
  private static final Quoting QUOTING =
      (value, before) -> Quoting.currentLine(before).startsWith("#") ? Report.quote(value) : value;

  /** The file in which DAGMan keeps each node's status, and the least time between two updates. */
  public record StatusFile(String name, int seconds) {}

  private final WorkflowGraph graph;
  private final String stem;
  private final List<String> nodes;
  private final List<Artifact> otherFiles = new ArrayList<>();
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
      otherFiles.addAll(files.files());
      directories.addAll(files.directories());
      addVariables(files.main());
    }
    if (throttled) {

      otherFiles.add(new TextFile(configName(), FILES.text("throttled.config"), false));
    }
    this.warnings = report.orThrow();
  }

  public static Artifacts render(Workflow workflow, Site site, Templates templates) {
    Dag dag = new Dag(workflow, (job, node) -> SubmitFile.render(job, site, templates, node));
    return new ArtifactSet(
        Copies.plusAll(List.of(dag.file("", Optional.empty())), dag.otherFiles()),
        dag.warnings(),
        dag.directories());
  }

  /** The node of each job, by position. */
  public List<String> nodes() {
    return nodes;
  }

  /** All files but the DAG's own. */
  public List<Artifact> otherFiles() {
    return otherFiles;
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
   * @param directory the path of the other files from where the DAG is submitted: empty, or ending
   *     in a slash
   */
  public Artifact file(String directory, Optional<StatusFile> statusFile) {
    Map<String, Object> values = new HashMap<>();
    values.put("directory", new Encoded(directory));
    if (throttled) {
      values.put("config", new Encoded(configName()));
    }
    values.put("variables", Encoded.each(variables.contains("*") ? Set.of("*") : variables));
    statusFile.ifPresent(
        file ->
            values.put(
                "statusFile", Map.of("name", new Encoded(file.name()), "seconds", file.seconds())));
    values.put("nodes", IntStream.range(0, graph.size()).mapToObj(this::nodeValues).toList());
    values.put("edges", edges());
    String text =
        LAYOUT
            .render(values, QUOTING)
            .lines()
            .map(line -> line.startsWith("#") ? line : ContinuedLines.wrap(line))
            .collect(Collectors.joining("\n", "", "\n"));
    return new TextFile(stem + ".dag", text, false);
  }

  private Map<String, Object> nodeValues(int job) {
    JobSpec spec = graph.job(job);
    String node = nodes.get(job);
    return Map.of(
        "name",
        new Encoded(node),
        "jobName",
        spec.name(),
        "renamed",
        !node.equals(spec.name()),
        "retries",
        isRetriedByDagman(spec) ? spec.retries() : 0);
  }

  /** Jobs with the same parents share a line, which keeps a join of two wide stages short. */
  private List<Map<String, List<Encoded>>> edges() {
    Map<List<Integer>, List<Integer>> children = new LinkedHashMap<>();
    for (int job = 0; job < graph.size(); job++) {
      if (!graph.parents(job).isEmpty()) {
        children.computeIfAbsent(graph.parents(job), parents -> new ArrayList<>()).add(job);
      }
    }
    return children.entrySet().stream()
        .map(edge -> Map.of("parents", names(edge.getKey()), "children", names(edge.getValue())))
        .toList();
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
    String text = ContinuedLines.join(submitFile.text());
    ENV_MACRO.matcher(text).results().forEach(macro -> variables.add(macro.group(1)));
    for (Matcher line = GETENV.matcher(text); line.find(); ) {
      for (String name : line.group(1).split("[\\s,;]+", -1)) {
        if (name.equalsIgnoreCase("true")) {
          variables.add("*");
        } else if (name.matches("[\\w*]+") && !name.equalsIgnoreCase("false")) {
          variables.add(name);
        }
      }
    }
  }

  /**
   * {@code RETRY} would run a whole array again, and would overwrite a log of a fixed name. Such
   * jobs keep their {@code max_retries}.
   */
  private static boolean isRetriedByDagman(JobSpec job) {
    return job.retries() > 0
        && Jobs.array(job).isEmpty()
        && Jobs.logs(job).stream().allMatch(log -> Words.contains(log, WordPart.Kind.JOB_ID))
        && !new NativeCommands(CondorExtensions.options(job).commands())
            .hasAny("queue", "retry_until", "success_exit_code", "max_retries");
  }

  private static JobSpec asNode(JobSpec job) {
    return isRetriedByDagman(job) ? job.toBuilder().retries(0).build() : job;
  }

  private String configName() {
    return stem + ".dag.config";
  }

  private List<Encoded> names(List<Integer> jobs) {
    return jobs.stream().map(job -> new Encoded(nodes.get(job))).toList();
  }
}
