package dev.jobwright.sdk.resume;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.ResumeContract;
import dev.jobwright.pbs.PbsScheduler;
import dev.jobwright.testsupport.TestBed;

class PbsResumeIT extends ResumeContract {
  /** Without cgroups, PBS does not hold a job to its memory. */
  PbsResumeIT() {
    super(
        new Fixtures(
            () -> BedHosts.overSsh(TestBed.open().needing("pbsnodes")),
            (site, host) -> PbsScheduler.at(site).via(host)),
        /* limitsMemory= */ false);
  }
}
