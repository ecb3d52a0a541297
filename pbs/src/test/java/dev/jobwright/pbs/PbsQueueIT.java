package dev.jobwright.pbs;

import dev.jobwright.contract.QueueContract;

class PbsQueueIT extends QueueContract {
  PbsQueueIT() {
    super(new PbsFixture());
  }

  @Override
  protected boolean holdsSingleTasks() {
    return false;
  }
}
