package dev.jobwright.sdk.resume;

import dev.jobwright.contract.ResumeContract;
import dev.jobwright.slurm.SlurmScheduler;

class SlurmResumeIT extends ResumeContract {
  SlurmResumeIT() {
    super(
        Fixtures.onBed((site, host) -> SlurmScheduler.at(site).via(host)),
        /* limitsMemory= */ true);
  }
}
