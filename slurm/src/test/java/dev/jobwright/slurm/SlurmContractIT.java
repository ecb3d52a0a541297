package dev.jobwright.slurm;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;

class SlurmContractIT extends SchedulerContract {
  private TestBed bed;

  Host host(Transport loginNode) {
    return loginNode;
  }

  @Override
  protected Scheduler newClient() {
    if (bed == null) {
      bed = TestBed.open();
    }
    return SlurmScheduler.create().via(host(BedHosts.loginNode(bed)));
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    return client.submit(
        job.toBuilder().with(SlurmOptions.builder().option("begin", "now+1hour").build()).build());
  }
}
