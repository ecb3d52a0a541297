package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.DirectoryNotes;
import dev.jobwright.core.internal.model.Edge;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Jobs with their scripts, and the shell code that queues each after its parents. The client and
 * the stand-alone script call the submit program in the same way.
 *
 * @param jobs in an order that has parents first
 * @param directories the directories that logs need
 */
public record SubmitScript<R extends BatchRequest>(
    BatchDialect<R> dialect,
    List<SubmitScript.Job<R>> jobs,
    List<String> directories,
    List<Diagnostic> warnings) {
  private static final ResourceFiles FILES =
      ResourceFiles.of(SubmitScript.class::getResourceAsStream);
  private static final Layout WORKFLOW = Layout.load(FILES, "workflow.ftl");

  /**
   * One job, with its position and those of its parents in the workflow.
   *
   * @param held whether it is held until all jobs are queued
   */
  public record Job<R extends BatchRequest>(
      int position, BatchScript<R> script, List<Edge> parents, boolean held) {
    R request() {
      return script.request();
    }

    String name() {
      return request().job().name();
    }
  }

  static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, JobSpec job, Site site, Templates templates, String folder) {
    BatchScript<R> script =
        BatchScript.render(dialect, job, site, templates, tablePath(Optional.of(folder), 0));
    checkSubmission(dialect, job, script);
    return new SubmitScript<>(
        dialect,
        List.of(new Job<>(0, script, List.of(), /* held= */ false)),
        script.files().directories(),
        script.files().warnings());
  }

  /** Throws {@link RefusedException} with the diagnostics of all jobs, if any is an error. */
  public static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, Workflow workflow, Site site, Templates templates) {
    return of(dialect, workflow, site, templates, Optional.empty());
  }

  /** The same, for scripts that may have further files in a run's folder. */
  static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect,
      Workflow workflow,
      Site site,
      Templates templates,
      Optional<String> folder) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<BatchScript<R>> scripts = new ArrayList<>(graph.size());
    graph.renderEach(
        report,
        job -> {
          scripts.add(
              BatchScript.render(dialect, graph.job(job), site, templates, tablePath(folder, job)));
          return scripts.get(scripts.size() - 1).files();
        });
    List<Job<R>> jobs = new ArrayList<>(graph.size());
    Set<String> directories = new LinkedHashSet<>();
    for (int job : graph.order()) {
      BatchScript<R> script = scripts.get(job);
      checkSubmission(dialect, graph.job(job), script);
      for (int parent : graph.parents(job)) {
        dialect.checkDependency(
            script.request(), scripts.get(parent).request(), WorkflowGraph.field(job), report);
      }
      boolean held =
          graph.parents(job).isEmpty()
              && !graph.children(job).isEmpty()
              && !dialect.asksForHold(script.request());
      jobs.add(new Job<>(job, script, graph.edges(job), held));
      directories.addAll(script.files().directories());
    }
    return new SubmitScript<>(dialect, jobs, List.copyOf(directories), report.orThrow());
  }

  /** One file that queues all jobs, and needs nothing but bash and the submit program. */
  public Artifacts asFile(String name) {
    SubmitProgram program = dialect.program();
    String functions =
        Stream.concat(
                Stream.of(program.functions(), FILES.shell("submit.sh")),
                jobs.stream().flatMap(job -> followUp(job).stream()).map(FollowUp::functions))
            .distinct()
            .collect(Collectors.joining("\n\n"));
    Map<String, Object> values =
        Map.of(
            "program",
            program.name(),
            "preparation",
            new Encoded(program.preparation()),
            "submitFunction",
            new Encoded(functions),
            "directories",
            directories,
            "jobs",
            jobs.stream().map(this::values).toList());
    String text = WORKFLOW.render(values, new ShellQuoting(Shell.BASH));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(name) + ".submit.sh", text, true)),
        DirectoryNotes.without(warnings),
        List.of());
  }

  private Map<String, Object> values(Job<R> job) {
    return Map.of(
        "number", job.position(),
        "name", job.name(),
        "held", job.held(),
        "command", new Encoded(dialect.submitCommand(job.request(), parents(job), job.held())),
        "script", new Encoded(HereDocument.of(job.script().text())),
        "followUp", Encoded.each(followUp(job).map(FollowUp::call).stream().toList()));
  }

  private Optional<FollowUp> followUp(Job<R> job) {
    return dialect.followUp(job.request(), parents(job));
  }

  private List<Prerequisite> parents(Job<R> job) {
    return job.parents().stream()
        .map(edge -> Prerequisite.of(edge, "${ids[" + edge.parent() + "]}"))
        .toList();
  }

  private static Optional<String> tablePath(Optional<String> folder, int position) {
    return folder.map(path -> path + "/" + position + ".rows");
  }

  private static <R extends BatchRequest> void checkSubmission(
      BatchDialect<R> dialect, JobSpec job, BatchScript<R> script) {
    Report report = new Report(job);
    dialect.checkSubmission(script.request(), report);
    report.orThrow();
  }
}
