package dev.jobwright.condor;

import dev.jobwright.contract.FollowingContract;

class CondorFollowingIT extends FollowingContract {
  CondorFollowingIT() {
    super(new CondorFixture());
  }
}
