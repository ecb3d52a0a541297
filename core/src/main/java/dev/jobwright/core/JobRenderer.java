package dev.jobwright.core;

import dev.jobwright.core.internal.report.Report;
import java.util.List;

/**
 * Renders jobs and workflows for one scheduler, or for bash.
 *
 * <pre>{@code
 * JobRenderer renderer = onCluster ? Slurm.at(site) : Bash.create();
 * renderer.render(job).writeTo(directory);
 * }</pre>
 */
public interface JobRenderer extends SpecRenderer<JobSpec> {
  /**
   * The files that run all jobs of a workflow, with their warnings.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  Artifacts render(Workflow workflow);

  /** All that {@link #render(Workflow)} would report, errors included. */
  default List<Diagnostic> check(Workflow workflow) {
    return Report.of(() -> render(workflow).warnings());
  }

  @Override
  JobRenderer withTemplates(Templates templates);
}
