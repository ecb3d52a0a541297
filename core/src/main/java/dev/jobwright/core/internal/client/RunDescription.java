package dev.jobwright.core.internal.client;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.runs.RunPlan;
import java.util.List;
import java.util.Optional;

final class RunDescription {
  private RunDescription() {}

  static RunPlan addTo(RunPlan plan, Optional<Workflow> workflow, List<JobSpec> jobs, Site site) {
    return plan;
  }

  static RunPlan addTo(
      RunPlan plan, Optional<Workflow> workflow, List<JobSpec> jobs, JobSubmitter submitter) {
    return plan;
  }
}
