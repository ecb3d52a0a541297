package dev.jobwright.core.internal.local;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A workflow as one script for bash, which runs the jobs one after another. */
public final class WorkflowScript {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> WorkflowScript.class.getResourceAsStream(file));
  private static final Layout LAYOUT = Layout.load(FILES, "workflow.ftl");

  private WorkflowScript() {}

  public static Artifacts render(Workflow given, Site site, Templates templates) {
    Workflow workflow = site.applyDefaults(given);
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts =
        graph.renderEach(
            report,
            job ->
                graph.isPaired(job)
                    ? LocalScript.paired(graph.job(job), site, templates)
                    : LocalScript.render(graph.job(job), site, templates));
    boolean plain = graph.isPlain();
    List<Map<String, Object>> jobs = new ArrayList<>();
    for (int job : graph.order()) {
      jobs.add(
          Map.of(
              "number",
              job,
              "name",
              graph.job(job).name(),
              "arguments",
              plain ? graph.parents(job) : conditions(graph, job),
              "hereDocument",
              new Encoded(HereDocument.of(scripts.get(job).main().text()))));
    }
    Encoded runJob = new Encoded(FILES.shell(plain ? "run_job.sh" : "run_job_if.sh"));
    String text =
        LAYOUT.render(
            Map.of("runJob", runJob, "isPlain", plain, "jobs", jobs), new ShellQuoting(Shell.BASH));
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(workflow.name()) + ".sh", text, true)),
        report.diagnostics(),
        List.of());
  }

  /** The arguments of run_job_if.sh. Jobs run in order, so any end needs no condition. */
  private static List<Encoded> conditions(WorkflowGraph graph, int job) {
    String indices =
        Jobs.array(graph.job(job)).filter(array -> graph.isPaired(job)).stream()
            .flatMapToInt(ArraySpec::indices)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(" "));
    List<String> words =
        new ArrayList<>(List.of("'" + indices.replaceAll("(.{60,}?) ", "$1\n") + "'"));
    for (Edge edge : graph.edges(job)) {
      if (edge.on() != After.Outcome.ANY) {
        words.add(edge.outcome() + ":" + edge.parent() + (edge.each() ? "/" : "/all"));
      }
    }
    return Encoded.each(words);
  }
}
