package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Staging;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Jobs with their scripts, and the shell code that queues each after its parents. The client and
 * the stand-alone script run the same code.
 *
 * @param jobs in an order that has parents first
 * @param directories the directories that logs need
 */
public record SubmitScript<R extends BatchRequest>(
    BatchDialect<R> dialect,
    List<SubmitScript.Job<R>> jobs,
    List<String> directories,
    List<Diagnostic> warnings) {
  /** The exit status of submit.sh when the submit program succeeded and printed no id. */
  static final int NO_ID = 75;

  private static final ResourceFiles FILES =
      ResourceFiles.of(SubmitScript.class::getResourceAsStream);
  private static final ShellFunction SUBMIT = ShellFunction.load(FILES, "submit");
  private static final Layout WORKFLOW = Layout.load(FILES, "workflow.ftl");
  private static final Layout SUBMISSION = Layout.load(FILES, "submission.ftl");

  /** One job, with its position and those of its parents in the workflow. */
  public record Job<R extends BatchRequest>(
      int position, BatchScript<R> script, List<Integer> parents) {
    R request() {
      return script.request();
    }

    String name() {
      return request().job().name();
    }
  }

  static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, JobSpec job, Site site, Templates templates) {
    BatchScript<R> script = BatchScript.render(dialect, job, site, templates);
    checkSubmission(dialect, job, script);
    return new SubmitScript<>(
        dialect,
        List.of(new Job<>(0, script, List.of())),
        script.files().directories(),
        script.files().warnings());
  }

  /** Throws {@link RefusedException} with the diagnostics of all jobs, if any is an error. */
  public static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, Workflow workflow, Site site, Templates templates) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<BatchScript<R>> scripts = new ArrayList<>(graph.size());
    graph.renderEach(
        report,
        job -> {
          scripts.add(BatchScript.render(dialect, graph.job(job), site, templates));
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
      jobs.add(new Job<>(job, script, graph.parents(job)));
      directories.addAll(script.files().directories());
    }
    return new SubmitScript<>(dialect, jobs, List.copyOf(directories), report.orThrow());
  }

  /** One file that queues all jobs, and needs nothing but bash and the submit program. */
  public Artifacts asFile(String name) {
    Map<String, Object> values = values(jobs, job -> HereDocument.of(job.script().text()));
    values.put("program", dialect.program().name());
    values.put("directories", directories);
    String text = WORKFLOW.render(values, new ShellQuoting(Shell.BASH));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(name) + ".submit.sh", text, true)),
        Staging.withoutDirectoryNotes(warnings),
        List.of());
  }

  /**
   * The code that queues some of the jobs.
   *
   * @param replies what the submit program printed for the jobs that are queued, by position
   * @param paths where a job's script lies; they need no quoting
   */
  String code(List<Job<R>> some, Map<Integer, String> replies, Function<Job<R>, String> paths) {
    Map<String, Object> values = values(some, paths);
    values.put(
        "queued",
        some.stream()
            .flatMap(job -> job.parents().stream())
            .distinct()
            .filter(replies::containsKey)
            .map(
                parent ->
                    Map.of(
                        "number",
                        parent,
                        "id",
                        dialect.program().idIn(Objects.requireNonNull(replies.get(parent)))))
            .toList());
    return SUBMISSION.render(values, new ShellQuoting(Shell.BASH));
  }

  private Map<String, Object> values(List<Job<R>> some, Function<Job<R>, String> script) {
    SubmitProgram program = dialect.program();
    ShellFunction submit =
        SUBMIT
            .with("SUBMIT_PROGRAM", program.name())
            .with("REPLY_PATTERN", Shell.BASH.quote(program.replyPattern()))
            .with("ID_END", String.valueOf(program.idEnd()));
    List<Map<String, Object>> calls = new ArrayList<>(some.size());
    for (Job<R> job : some) {
      List<String> parentIds =
          job.parents().stream().map(parent -> "${ids[" + parent + "]}").toList();
      calls.add(
          Map.of(
              "number",
              job.position(),
              "name",
              job.name(),
              "command",
              new Encoded(dialect.submitCommand(job.request(), parentIds)),
              "script",
              new Encoded(script.apply(job))));
    }
    return new HashMap<>(
        Map.of(
            "preparation",
            new Encoded(program.preparation()),
            "submitFunction",
            new Encoded(submit.definition()),
            "jobs",
            calls));
  }

  private static <R extends BatchRequest> void checkSubmission(
      BatchDialect<R> dialect, JobSpec job, BatchScript<R> script) {
    Report report = new Report(job);
    dialect.checkSubmission(script.request(), report);
    report.orThrow();
  }
}
