package dev.jobwright.pbs;

import dev.jobwright.contract.UsageContract;

class PbsUsageIT extends UsageContract {
  PbsUsageIT() {
    super(new PbsFixture(), /* sampledSeconds= */ 12);
  }
}
