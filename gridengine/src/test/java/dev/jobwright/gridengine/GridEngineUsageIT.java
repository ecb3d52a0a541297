package dev.jobwright.gridengine;

import dev.jobwright.contract.UsageContract;

class GridEngineUsageIT extends UsageContract {
  GridEngineUsageIT() {
    super(new GridEngineFixture(), /* sampledSeconds= */ 8);
  }
}
