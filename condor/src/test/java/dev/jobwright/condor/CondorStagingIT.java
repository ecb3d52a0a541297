package dev.jobwright.condor;

import dev.jobwright.contract.StagingContract;

class CondorStagingIT extends StagingContract {
  CondorStagingIT() {
    super(new CondorFixture());
  }
}
