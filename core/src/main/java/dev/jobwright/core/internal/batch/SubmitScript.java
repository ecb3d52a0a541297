package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.DirectoryNotes;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.spi.QueueShares;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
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
      ResourceFiles.of(file -> SubmitScript.class.getResourceAsStream(file));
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

    /** What follows the numbers in its id, if it is an array in parts. */
    Optional<String> idSuffix(BatchDialect<R> dialect) {
      return script
          .parts()
          .get(0)
          .tasks()
          .map(
              part -> dialect.arrays().orElseThrow().idSuffix(request(), part.whole().blockSize()));
    }
  }

  /**
   * A job's batch script, or a script that queues the parts of its array.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public static <R extends BatchRequest> Artifacts render(
      BatchDialect<R> dialect, JobSpec job, Site site, Templates templates) {
    BatchScript<R> script = BatchScript.render(dialect, job, site, templates);
    Artifacts files =
        script.parts().size() == 1 ? script.files() : of(dialect, job, script).asFile(job.name());
    if (script.parts().size() == 1 && files.files().size() == 1) {
      return files;
    }
    Report report = new Report(job);
    report.addAll(files.warnings());
    String program = dialect.program().name();
    if (script.parts().size() > 1) {
      report.note(
          CoreCode.SITE_LIMIT,
          job.array().isPresent() ? "array" : "rows",
          "the array is beyond the site's limit, so this script queues it in "
              + script.parts().size()
              + " parts",
          "run it with bash, not with " + program);
    } else {
      report.warning(
          CoreCode.SITE_LIMIT,
          "rows",
          "the rows would make the script too long for "
              + program
              + ", so they are in "
              + files.files().get(1).name(),
          "run "
              + program
              + " in the folder that holds that file, and keep it until all tasks have started");
    }
    return new ArtifactSet(files.files(), report.diagnostics(), files.directories());
  }

  static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect,
      JobSpec job,
      Site site,
      Templates templates,
      Destination<R> destination) {
    return of(dialect, job, BatchScript.render(dialect, job, site, templates, destination, 0));
  }

  private static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, JobSpec job, BatchScript<R> script) {
    checkSubmission(dialect, job, script);
    return new SubmitScript<>(
        dialect,
        List.of(new Job<>(0, script, List.of(), /* held= */ false)),
        script.directories(),
        script.warnings());
  }

  /** Throws {@link RefusedException} with the diagnostics of all jobs, if any is an error. */
  public static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect, Workflow workflow, Site site, Templates templates) {
    return of(dialect, workflow, site, templates, Destination.unknown());
  }

  /** The same, for scripts that may have further files in a run's folder. */
  static <R extends BatchRequest> SubmitScript<R> of(
      BatchDialect<R> dialect,
      Workflow workflow,
      Site site,
      Templates templates,
      Destination<R> destination) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<BatchScript<R>> scripts = new ArrayList<>(graph.size());
    QueueShares shares =
        QueueShares.of(workflow.jobs().stream().map(Workflow.Node::job).toList(), site, report);
    graph.renderEach(
        report,
        job -> {
          JobSpec spec =
              graph.isPaired(job) && dialect.recording().isPresent()
                  ? RecordedArrays.paired(graph.job(job))
                  : graph.job(job);
          scripts.add(
              BatchScript.render(
                  dialect, shares.toRender(job, spec), site, templates, destination, job));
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
      directories.addAll(script.directories());
    }
    QueueLimit.check(shares.placed(), () -> Calls.gates(dialect, jobs), site, report);
    return new SubmitScript<>(dialect, jobs, List.copyOf(directories), report.orThrow());
  }

  /** One file that queues all jobs, and needs nothing but bash and the submit program. */
  public Artifacts asFile(String name) {
    SubmitProgram program = dialect.program();
    List<Calls.Call<R>> calls = Calls.of(dialect, jobs, Optional.empty());
    String functions =
        Stream.concat(
                Stream.of(program.functions(), FILES.shell("submit.sh")),
                calls.stream().flatMap(call -> followUp(call).stream()).map(FollowUp::functions))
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
            calls.stream().map(call -> values(call, calls)).toList());
    String text = WORKFLOW.render(values, new ShellQuoting(Shell.BASH));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(name) + ".submit.sh", text, true)),
        DirectoryNotes.without(warnings),
        List.of());
  }

  private Map<String, Object> values(Calls.Call<R> call, List<Calls.Call<R>> calls) {
    return Map.of(
        "number",
        call.number(),
        "name",
        call.job().name() + (call.isGate() ? " (outcome)" : ""),
        "held",
        call.held(),
        "before",
        Encoded.each(call.before().stream().toList()),
        "tables",
        call.script().tables().stream().map(SubmitScript::values).toList(),
        "command",
        new Encoded(call.command(dialect, parents(call), SubmitScript::id)),
        "script",
        new Encoded(HereDocument.of(call.script().text())),
        "followUp",
        Encoded.each(followUp(call).map(FollowUp::call).stream().toList()),
        "arrayId",
        Encoded.each(arrayId(call, calls).stream().toList()));
  }

  private static Map<String, Object> values(Artifact table) {
    return Map.of("name", "./" + table.name(), "text", new Encoded(HereDocument.of(table.text())));
  }

  /** After an array's last part, shell code for the id of the whole, without its cluster. */
  private Optional<String> arrayId(Calls.Call<R> last, List<Calls.Call<R>> calls) {
    if (last.isGate() || last.part() + 1 < last.job().script().parts().size()) {
      return Optional.empty();
    }
    Stream<String> parts =
        calls.stream()
            .filter(call -> call.job().position() == last.job().position() && !call.isGate())
            .map(call -> id(call.number()));
    return last.job().idSuffix(dialect).map(suffix -> IdList.join(",", parts.toList()) + suffix);
  }

  private Optional<FollowUp> followUp(Calls.Call<R> call) {
    return dialect.followUp(call.script().request(), parents(call));
  }

  private List<Prerequisite> parents(Calls.Call<R> call) {
    return call.parents().stream().map(edge -> Prerequisite.of(edge, id(edge.parent()))).toList();
  }

  /** Shell code for the id that was noted under this number. */
  static String id(int number) {
    return "${ids[" + number + "]}";
  }

  private static <R extends BatchRequest> void checkSubmission(
      BatchDialect<R> dialect, JobSpec job, BatchScript<R> script) {
    Report report = new Report(job);
    dialect.checkSubmission(script.request(), report);
    report.orThrow();
  }
}
