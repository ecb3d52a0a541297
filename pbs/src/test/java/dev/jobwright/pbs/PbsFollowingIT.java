package dev.jobwright.pbs;

import dev.jobwright.contract.FollowingContract;

class PbsFollowingIT extends FollowingContract {
  PbsFollowingIT() {
    super(new PbsFixture());
  }
}
