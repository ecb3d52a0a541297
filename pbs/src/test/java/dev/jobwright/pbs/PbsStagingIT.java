package dev.jobwright.pbs;

import dev.jobwright.contract.StagingContract;

class PbsStagingIT extends StagingContract {
  PbsStagingIT() {
    super(new PbsFixture());
  }
}
