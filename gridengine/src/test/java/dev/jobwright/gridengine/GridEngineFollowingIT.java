package dev.jobwright.gridengine;

import dev.jobwright.contract.FollowingContract;

class GridEngineFollowingIT extends FollowingContract {
  GridEngineFollowingIT() {
    super(new GridEngineFixture());
  }
}
