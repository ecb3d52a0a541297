package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A workflow as one script for bash, which runs the jobs one after another. */
public final class WorkflowScript {
  private static final ResourceFiles FILES =
      ResourceFiles.of(WorkflowScript.class::getResourceAsStream);
  private static final Layout LAYOUT = Layout.load(FILES, "workflow.ftl");
  private static final Encoded RUN_JOB = new Encoded(FILES.shell("run_job.sh"));

  private WorkflowScript() {}

  public static Artifacts render(Workflow workflow, Site site, Templates templates) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts =
        graph.renderEach(report, job -> LocalScript.render(graph.job(job), site, templates));
    List<Map<String, Object>> jobs = new ArrayList<>();
    for (int job : graph.order()) {
      jobs.add(
          Map.of(
              "number",
              job,
              "name",
              graph.job(job).name(),
              "parents",
              graph.parents(job),
              "hereDocument",
              new Encoded(HereDocument.of(scripts.get(job).main().text()))));
    }
    String text =
        LAYOUT.render(Map.of("runJob", RUN_JOB, "jobs", jobs), new ShellQuoting(Shell.BASH));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(workflow.name()) + ".sh", text, true)),
        report.diagnostics(),
        List.of());
  }
}
