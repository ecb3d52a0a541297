package dev.jobwright.gridengine;

import dev.jobwright.contract.JavaStepContract;

class GridEngineJavaStepIT extends JavaStepContract {
  GridEngineJavaStepIT() {
    super(new GridEngineFixture());
  }
}
