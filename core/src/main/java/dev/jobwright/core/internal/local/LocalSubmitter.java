package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.site.SiteBounds;
import dev.jobwright.core.internal.staging.MissingFiles;
import dev.jobwright.core.internal.staging.RequiredFile;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Renders jobs as bash scripts, for a supervisor that runs them. */
record LocalSubmitter(
    Transport host, LocalQueue commands, Site site, Templates templates, OptionalInt parallelism)
    implements JobSubmitter {
  @Override
  public JobSubmitter with(Site otherSite, Templates otherTemplates) {
    return new LocalSubmitter(host, commands, otherSite, otherTemplates, parallelism);
  }

  @Override
  public RunPlan plan(JobSpec job, String folder) {
    Artifacts script = render(job);
    LocalPlan plan = new LocalPlan(/* isWorkflow= */ false);
    plan.add(job, script, List.of(), List.of());
    return plan(List.of(new RunPlan.Job(job.name(), 0, "")), plan, script.warnings(), folder);
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts = graph.renderEach(report, job -> render(graph.job(job)));
    LocalPlan plan = new LocalPlan(/* isWorkflow= */ true);
    List<RunPlan.Job> jobs = new ArrayList<>();
    Map<Integer, List<Edge>> children = new HashMap<>();
    for (int job = 0; job < graph.size(); job++) {
      for (Edge edge : graph.edges(job)) {
        children.computeIfAbsent(edge.parent(), any -> new ArrayList<>()).add(edge.withParent(job));
      }
    }
    for (int job = 0; job < graph.size(); job++) {
      plan.add(
          graph.job(job),
          scripts.get(job),
          graph.edges(job),
          children.getOrDefault(job, List.of()));
      jobs.add(new RunPlan.Job(graph.job(job).name(), 0, "." + job));
    }
    return plan(jobs, plan, report.diagnostics(), folder);
  }

  private RunPlan plan(
      List<RunPlan.Job> jobs, LocalPlan plan, List<Diagnostic> warnings, String folder) {
    RunPlan.Step start =
        new RunPlan.Step(
            new RunPlan.Mark("plan", "", false), List.of(), parents -> LocalQueue.start(folder));
    return new RunPlan(jobs, List.of(start), plan.files(parallelism), List.of(), warnings);
  }

  @Override
  public boolean runsOnHost() {
    return true;
  }

  @Override
  public List<Diagnostic> check(JobSpec job) {
    Report report = new Report(job);
    report.addAll(Report.of(() -> render(job).warnings()));
    SiteBounds.check(job, site, report);
    return report.diagnostics();
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    Report report = new Report(job);
    report.addAll(render(job).warnings());
    MissingFiles.on(host).report(RequiredFile.in(job, site, templates), report);
    return report.diagnostics();
  }

  private Artifacts render(JobSpec job) {
    return LocalScript.task(job, site, templates);
  }
}
