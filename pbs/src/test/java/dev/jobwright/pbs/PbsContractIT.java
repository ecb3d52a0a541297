package dev.jobwright.pbs;

import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;

class PbsContractIT extends SchedulerContract {
  private final PbsFixture fixture = new PbsFixture();

  @Override
  protected Scheduler newClient() {
    return fixture.client();
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    return fixture.submitToWait(client, job);
  }
}
