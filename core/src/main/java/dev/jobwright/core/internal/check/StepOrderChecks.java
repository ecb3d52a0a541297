package dev.jobwright.core.internal.check;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;

/** The rules for when and where a step runs: {@code always} and {@code onHost}. */
final class StepOrderChecks {
  private StepOrderChecks() {}

  static void check(JobSpec job, Report report) {
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      if (i > 0
          && step.parallel()
          && job.steps().get(i - 1).parallel()
          && step.always() != job.steps().get(i - 1).always()) {
        report.error(
            CoreCode.CONFLICT,
            Jobs.stepField(step.always() ? i : i - 1) + "always",
            "parallel steps start together, and only some of these always run",
            "give all of them \"always\", or take \"parallel\" from this one");
      }
      if (step.onHost()
          && step.container().filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent()) {
        report.error(
            CoreCode.CONFLICT,
            Jobs.stepField(i) + "onHost",
            "the step runs outside the job's container, and its own container holds the whole job",
            "remove one of the two, or use \"scope: step\"");
      }
    }
  }
}
