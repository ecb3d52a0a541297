package dev.jobwright.pbs;

import dev.jobwright.contract.JavaStepContract;

class PbsJavaStepIT extends JavaStepContract {
  PbsJavaStepIT() {
    super(new PbsFixture());
  }
}
