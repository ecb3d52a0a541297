package dev.jobwright.gridengine;

import dev.jobwright.contract.StagingContract;

class GridEngineStagingIT extends StagingContract {
  GridEngineStagingIT() {
    super(new GridEngineFixture());
  }
}
