package dev.jobwright.slurm;

import dev.jobwright.contract.StagingContract;

class SlurmStagingIT extends StagingContract {
  SlurmStagingIT() {
    super(new SlurmFixture());
  }
}
