package dev.jobwright.condor;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerFixture;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;

/** The test bed's HTCondor, over SSH. */
final class CondorFixture implements SchedulerFixture {
  private TestBed bed;

  @Override
  public Host host() {
    if (bed == null) {
      bed = TestBed.open();
    }
    return BedHosts.overSsh(bed);
  }

  @Override
  public Scheduler client(Site site, Host host) {
    return CondorScheduler.at(site).via(host);
  }

  @Override
  public SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    CondorOptions unmatched = CondorOptions.builder().require(ClassAdExpr.of(false)).build();
    return client.submit(job.toBuilder().with(unmatched).build());
  }
}
