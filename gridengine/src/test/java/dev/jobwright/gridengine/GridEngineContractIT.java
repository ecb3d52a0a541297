package dev.jobwright.gridengine;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import java.time.Duration;

/** On the login node itself. The other contracts go over SSH. */
class GridEngineContractIT extends SchedulerContract {
  private final GridEngineFixture fixture = new GridEngineFixture();

  @Override
  protected Scheduler newClient() {
    return fixture.client(
        Site.unknown(),
        BedHosts.loginNode(fixture.bed())
            .withPolling(Duration.ofMillis(500), Duration.ofSeconds(2)));
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    return fixture.submitToWait(client, job);
  }
}
