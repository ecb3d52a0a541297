package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The dry run of a workflow, made of those of its jobs. */
public final class WorkflowDryRun {
  private static final Pattern MISSING_FILE =
      Pattern.compile("Executable file .* does not exist|No such (file or )?directory");

  private WorkflowDryRun() {}

  public static List<Diagnostic> of(Workflow workflow, Function<JobSpec, List<Diagnostic>> dryRun) {
    return Report.of(
        () -> {
          WorkflowGraph graph = WorkflowGraph.of(workflow);
          Report report = new Report(workflow);
          graph.renderEach(
              report, job -> new ArtifactSet(List.of(), ofJob(graph, job, dryRun), List.of()));
          return report.diagnostics();
        });
  }

  private static List<Diagnostic> ofJob(
      WorkflowGraph graph, int job, Function<JobSpec, List<Diagnostic>> dryRun) {
    return dryRun.apply(graph.job(job)).stream()
        .map(found -> graph.parents(job).isEmpty() ? found : tolerateMissingFile(found))
        .toList();
  }

  /** A file that is missing now may be made by an earlier job, so that is no error. */
  private static Diagnostic tolerateMissingFile(Diagnostic found) {
    if (found.code().equals(RunCode.MISSING_FILE.id())
        && found.severity() != Diagnostic.Severity.NOTE) {
      return Finding.of(
          Diagnostic.Severity.NOTE,
          RunCode.MISSING_FILE,
          found.field(),
          found.message(),
          "unless an earlier job provides it, " + found.remedy());
    }
    return found.code().equals(RunCode.SCHEDULER_REFUSED.id())
            && MISSING_FILE.matcher(found.message()).find()
        ? Finding.of(
            Diagnostic.Severity.WARNING,
            RunCode.SCHEDULER_REFUSED,
            found.field(),
            found.message(),
            "check that an earlier job makes it")
        : found;
  }
}
