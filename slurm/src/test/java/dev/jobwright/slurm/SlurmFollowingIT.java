package dev.jobwright.slurm;

import dev.jobwright.contract.FollowingContract;

class SlurmFollowingIT extends FollowingContract {
  SlurmFollowingIT() {
    super(new SlurmFixture());
  }
}
