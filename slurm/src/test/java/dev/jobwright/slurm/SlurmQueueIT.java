package dev.jobwright.slurm;

import dev.jobwright.contract.QueueContract;

class SlurmQueueIT extends QueueContract {
  SlurmQueueIT() {
    super(new SlurmFixture());
  }
}
