package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Renders jobs as bash scripts, and starts a supervisor that runs them. */
public final class LocalSubmitter implements JobSubmitter {
  private final LocalControl control;
  private final Site site;
  private final Templates templates;
  private final OptionalInt parallelism;

  public LocalSubmitter(
      LocalControl control, Site site, Templates templates, OptionalInt parallelism) {
    this.control = control;
    this.site = site;
    this.templates = templates;
    this.parallelism = parallelism;
  }

  @Override
  public Receipt submit(JobSpec job) {
    Artifacts script = render(job);
    LocalPlan plan = new LocalPlan(/* isWorkflow= */ false);
    plan.add(job, script, 0, List.of());
    String number = control.start(plan.files(parallelism));
    return new Receipt(Map.of(job.name(), JobId.of(LocalId.SCHEDULER, number)), script.warnings());
  }

  @Override
  public Receipt submit(Workflow workflow) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts = graph.renderEach(report, job -> render(graph.job(job)));
    LocalPlan plan = new LocalPlan(/* isWorkflow= */ true);
    for (int job = 0; job < graph.size(); job++) {
      plan.add(graph.job(job), scripts.get(job), graph.parents(job).size(), graph.children(job));
    }
    String number = control.start(plan.files(parallelism));
    Map<String, JobId> ids = new LinkedHashMap<>();
    for (int job = 0; job < graph.size(); job++) {
      ids.put(graph.job(job).name(), JobId.of(LocalId.SCHEDULER, number + "." + job));
    }
    return new Receipt(ids, report.diagnostics());
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return render(job).warnings();
  }

  private Artifacts render(JobSpec job) {
    return LocalScript.task(job, site, templates);
  }
}
