package dev.jobwright.condor.internal.dag;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.condor.internal.statement.NativeCommands;
import dev.jobwright.condor.internal.statement.NodeTasks;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.condor.internal.syntax.ContinuedLines;
import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A workflow as a file for {@code condor_submit_dag}, and the files of its jobs. */
public final class Dag {

  private static final Pattern GETENV = Pattern.compile("(?im)^[ \\t]*getenv[ \\t]*= *(.+)$");

  private static final Pattern ENV_MACRO = Pattern.compile("\\$ENV\\((\\w+)");

  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Dag.class.getResourceAsStream(file));
  private static final Layout LAYOUT = Layout.load(FILES, "dag.ftl");

  /** A DAG file has no escapes. Outside comments it holds only numbers and names that need none. */
  private static final Quoting QUOTING =
      (value, before) -> Quoting.currentLine(before).startsWith("#") ? Report.quote(value) : value;

  /** The file in which DAGMan keeps each node's status, and the least time between two updates. */
  public record StatusFile(String name, int seconds) {}

  private final WorkflowGraph graph;
  private final String stem;
  private final List<String> nodes;
  private final DagNodes plan;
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
    this.plan = new DagNodes(graph, nodes);
    Report report = new Report(workflow);
    check(report);
    List<Artifacts> rendered =
        graph.renderEach(report, job -> renderer.apply(asNode(job), nodes.get(job)));
    for (int job = 0; job < graph.size(); job++) {
      Artifacts files = rendered.get(job);
      otherFiles.addAll(graph.isPaired(job) ? taskFiles(job, files) : files.files());
      directories.addAll(files.directories());
      addVariables(files.main());
    }
    if (plan.isGated()) {
      otherFiles.add(new TextFile(gateName(), FILES.text("gate.sh"), false));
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

  public int nodeCount() {
    return plan.all().size();
  }

  /** The node of each job, by position. The nodes of a job's tasks are named after it. */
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
    values.put("variables", Encoded.each(variablesToGet()));
    statusFile.ifPresent(
        file ->
            values.put(
                "statusFile", Map.of("name", new Encoded(file.name()), "seconds", file.seconds())));
    values.put("nodes", plan.all().stream().map(this::nodeValues).toList());
    values.put("throttles", throttles());
    if (plan.isGated()) {
      values.put("gate", new Encoded(gateName()));
    }
    values.put("edges", edges());
    String text =
        LAYOUT
            .render(values, QUOTING)
            .lines()
            .map(line -> line.startsWith("#") ? line : ContinuedLines.wrap(line))
            .collect(Collectors.joining("\n", "", "\n"));
    return new TextFile(stem + ".dag", text, false);
  }

  private Map<String, Object> nodeValues(DagNodes.Node node) {
    Map<String, Object> values = new HashMap<>();
    values.put("name", new Encoded(node.name()));
    values.put("isVerdict", node.name().equals(DagNames.VERDICT));
    values.put(
        "conditions",
        node.parents().stream()
            .filter(parent -> parent.on() != After.Outcome.ANY)
            .map(parent -> new Encoded(Spelling.of(parent.on().name()) + ":" + parent.name()))
            .toList());
    values.put("runsJob", node.job().isPresent());
    node.job()
        .ifPresent(
            job -> {
              JobSpec spec = graph.job(job);
              if (!nodes.get(job).equals(spec.name())) {
                values.put("jobName", spec.name());
              }
              if (isRetriedByDagman(spec)) {
                values.put("retries", spec.retries());
              }
              throttle(job).ifPresent(most -> values.put("category", new Encoded(nodes.get(job))));
            });
    return values;
  }

  private List<Map<String, Object>> throttles() {
    List<Map<String, Object>> throttles = new ArrayList<>();
    for (int job = 0; job < graph.size(); job++) {
      Encoded category = new Encoded(nodes.get(job));
      throttle(job).ifPresent(most -> throttles.add(Map.of("category", category, "most", most)));
    }
    return throttles;
  }

  /** That of a job whose tasks are nodes. */
  private OptionalInt throttle(int job) {
    return graph.isPaired(job)
        ? Jobs.array(graph.job(job)).orElseThrow().throttle()
        : OptionalInt.empty();
  }

  /** A submit file for each task, so that each can be cancelled, and the files that they share. */
  private List<Artifact> taskFiles(int job, Artifacts files) {
    IntFunction<List<String>> macros = NodeTasks.macros(graph.job(job));
    List<Artifact> all = new ArrayList<>(files.files().subList(1, files.files().size()));
    for (int index : Jobs.array(graph.job(job)).orElseThrow().indices().toArray()) {
      String text = String.join("\n", macros.apply(index)) + "\n\n" + files.main().text();
      all.add(new TextFile(DagNames.task(nodes.get(job), index) + ".sub", text, false));
    }
    return all;
  }

  /** Nodes with the same parents share a line, which keeps a join of two wide stages short. */
  private List<Map<String, List<Encoded>>> edges() {
    Map<List<String>, List<String>> children = new LinkedHashMap<>();
    for (DagNodes.Node node : plan.all()) {
      List<String> parents = node.parents().stream().map(DagNodes.Parent::name).distinct().toList();
      if (!parents.isEmpty()) {
        children.computeIfAbsent(parents, any -> new ArrayList<>()).add(node.name());
      }
    }
    return children.entrySet().stream()
        .map(
            edge ->
                Map.of(
                    "parents",
                    Encoded.each(edge.getKey()),
                    "children",
                    Encoded.each(edge.getValue())))
        .toList();
  }

  private void check(Report report) {
    boolean noted = false;
    for (int job = 0; job < graph.size(); job++) {
      JobSpec spec = graph.job(job);
      Optional<ArraySpec> array = graph.isPaired(job) ? Optional.empty() : Jobs.array(spec);
      List<NativeCommand> natives = CondorExtensions.options(spec).commands();
      boolean nativeThrottle = new NativeCommands(natives).hasAny("max_materialize", "max_idle");
      throttled |= nativeThrottle || array.filter(all -> all.throttle().isPresent()).isPresent();
      if (nativeThrottle && graph.isPaired(job)) {
        report.error(
            CoreCode.UNSUPPORTED,
            WorkflowGraph.field(job) + ".condor.commands",
            "with \"each\", every task is a cluster, which max_materialize and max_idle do not"
                + " limit",
            "give the array a throttle, such as 0-99%10");
      }
      if (natives.stream().filter(CommandTable::isQueue).count() > 1) {
        report.error(
            CoreCode.UNSUPPORTED,
            WorkflowGraph.field(job) + ".condor.commands.queue",
            "DAGMan reads only a job's first queue statement",
            "write a separate job for each statement");
      }
      if (array.isPresent() && !noted) {
        noted = true;
        report.note(
            CoreCode.NOT_ENFORCED,
            WorkflowGraph.field(job) + (spec.array().isPresent() ? ".array" : ".rows"),
            "when one task of an array fails, DAGMan removes its other tasks",
            "if they must all run, write a separate job for each task");
      }
    }
  }

  /**
   * DAGMan's own ad must not get a secret, by a pattern or by its defaults, such as BEARER_TOKEN.
   */
  private Set<String> variablesToGet() {
    Set<String> list = new LinkedHashSet<>(variables.contains("*") ? Set.of("*") : variables);
    IntStream.range(0, graph.size())
        .mapToObj(graph::job)
        .flatMap(job -> job.secrets().keySet().stream())
        .filter(name -> !variables.contains(name))
        .forEach(name -> list.add("!" + name));
    return list;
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
   * jobs keep their {@code max_retries}, as do those of a DAG in which no node fails.
   */
  private boolean isRetriedByDagman(JobSpec job) {
    return job.retries() > 0
        && !plan.isGated()
        && Jobs.array(job).isEmpty()
        // RETRY submits a new job, whose attempts would count from 1 again.
        && job.checkpoint().isEmpty()
        && !JobWords.reads(job, WordPart.Kind.JOB_ATTEMPT)
        && Jobs.logs(job).stream().noneMatch(log -> Words.contains(log, WordPart.Kind.JOB_ATTEMPT))
        && Jobs.logs(job).stream().allMatch(log -> Words.contains(log, WordPart.Kind.JOB_ID))
        && !new NativeCommands(CondorExtensions.options(job).commands())
            .hasAny("queue", "retry_until", "success_exit_code", "max_retries");
  }

  private JobSpec asNode(int position) {
    JobSpec job = graph.job(position);
    if (graph.isPaired(position)) {
      return NodeTasks.mark(job, position);
    }
    return isRetriedByDagman(job) ? job.toBuilder().retries(0).build() : job;
  }

  private String configName() {
    return stem + ".dag.config";
  }

  private String gateName() {
    return stem + ".dag.sh";
  }
}
