package dev.jobwright.gridengine;

import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;

class GridEngineContractIT extends SchedulerContract {
  private final GridEngineFixture fixture = new GridEngineFixture();

  @Override
  protected Scheduler newClient() {
    return fixture.client();
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    return fixture.submitToWait(client, job);
  }
}
