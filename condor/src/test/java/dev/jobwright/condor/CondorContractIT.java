package dev.jobwright.condor;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;

class CondorContractIT extends SchedulerContract {
  private TestBed bed;

  Host host(Transport submitNode) {
    return submitNode;
  }

  @Override
  protected Scheduler newClient() {
    if (bed == null) {
      bed = TestBed.open();
    }
    return CondorScheduler.create().via(host(BedHosts.loginNode(bed)));
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    CondorOptions unmatched = CondorOptions.builder().require(ClassAdExpr.of(false)).build();
    return client.submit(job.toBuilder().with(unmatched).build());
  }
}
