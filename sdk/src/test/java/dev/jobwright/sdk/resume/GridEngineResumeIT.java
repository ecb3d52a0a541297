package dev.jobwright.sdk.resume;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.ResumeContract;
import dev.jobwright.gridengine.GridEngineScheduler;
import dev.jobwright.testsupport.TestBed;

class GridEngineResumeIT extends ResumeContract {
  GridEngineResumeIT() {
    super(
        new Fixtures(
            () -> BedHosts.overSsh(TestBed.open().needing("qconf")),
            (site, host) -> GridEngineScheduler.at(site).via(host)),
        /* limitsMemory= */ false);
  }
}
