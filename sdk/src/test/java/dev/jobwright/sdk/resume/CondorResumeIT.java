package dev.jobwright.sdk.resume;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.contract.ResumeContract;

class CondorResumeIT extends ResumeContract {
  CondorResumeIT() {
    super(
        Fixtures.onBed((site, host) -> CondorScheduler.at(site).via(host)),
        /* limitsMemory= */ true);
  }
}
