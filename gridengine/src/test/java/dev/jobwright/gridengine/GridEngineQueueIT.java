package dev.jobwright.gridengine;

import dev.jobwright.contract.QueueContract;

class GridEngineQueueIT extends QueueContract {
  GridEngineQueueIT() {
    super(new GridEngineFixture());
  }
}
