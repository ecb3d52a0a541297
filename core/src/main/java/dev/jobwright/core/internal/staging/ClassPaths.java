package dev.jobwright.core.internal.staging;

import dev.jobwright.core.After;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Copies the class paths of Java steps to the host, and names the copies in the steps. A job that
 * names them already comes out as it went in.
 */
public record ClassPaths(Transport host) {
  public JobSpec stage(JobSpec job) {
    return staged(job, /* dryRun= */ false);
  }

  public Workflow stage(Workflow workflow) {
    if (workflow.jobs().stream().noneMatch(node -> hasJavaStep(node.job()))) {
      return workflow;
    }
    try (JarStager stager = new JarStager(host)) {
      stager.stage(check -> checkEach(workflow, check), /* dryRun= */ false);
      Workflow.Builder copy = Workflow.builder(workflow.name());
      workflow.extensions().forEach(copy::with);
      workflow.extension(Origin.class).ifPresent(copy::with);
      for (Workflow.Node node : workflow.jobs()) {
        List<After> after = node.conditions();
        JobSpec job = stager.rewritten(node.job());
        if (after.isEmpty()) {
          copy.job(job);
        } else {
          copy.job(job, after.get(0), after.stream().skip(1).toArray(After[]::new));
        }
      }
      return copy.build();
    }
  }

  /** Checks the job as it would be submitted. Nothing is sent. */
  public List<Diagnostic> dryRun(JobSpec job, Function<JobSpec, List<Diagnostic>> dryRun) {
    return dryRun.apply(staged(job, /* dryRun= */ true));
  }

  private JobSpec staged(JobSpec job, boolean dryRun) {
    if (!hasJavaStep(job)) {
      return job;
    }
    try (JarStager stager = new JarStager(host)) {
      stager.stage(check -> check.accept(job), dryRun);
      return stager.rewritten(job);
    }
  }

  /** Refuses all that the check refuses, each under its job's field. */
  private static void checkEach(Workflow workflow, Consumer<JobSpec> check) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    graph.renderEach(
        new Report(workflow),
        job -> {
          check.accept(graph.job(job));
          return new ArtifactSet(List.of(), List.of(), List.of());
        });
  }

  private static boolean hasJavaStep(JobSpec job) {
    return job.steps().stream().anyMatch(step -> step.javaMain().isPresent());
  }
}
