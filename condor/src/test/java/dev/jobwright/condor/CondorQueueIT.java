package dev.jobwright.condor;

import dev.jobwright.contract.QueueContract;

class CondorQueueIT extends QueueContract {
  CondorQueueIT() {
    super(new CondorFixture());
  }
}
