package dev.jobwright.sdk.resume;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.contract.ResumeContract;
import dev.jobwright.core.JobSpec;

class CondorResumeIT extends ResumeContract {
  CondorResumeIT() {
    super(
        Fixtures.onBed((site, host) -> CondorScheduler.at(site).via(host)),
        /* limitsMemory= */ true);
  }

  /** The test bed has no cgroups, so this stands in for a pool's limit. */
  @Override
  protected void enforceMemory(JobSpec.Builder job) {
    job.with(
        CondorOptions.builder().holdWhen(ClassAdExpr.parse("MemoryUsage > RequestMemory")).build());
  }
}
