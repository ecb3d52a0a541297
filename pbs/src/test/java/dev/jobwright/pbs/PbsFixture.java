package dev.jobwright.pbs;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerFixture;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;

/** The test bed's OpenPBS, over SSH. */
final class PbsFixture implements SchedulerFixture {
  private TestBed bed;

  TestBed bed() {
    if (bed == null) {
      bed = TestBed.open().needing("pbsnodes");
    }
    return bed;
  }

  @Override
  public Host host() {
    return BedHosts.overSsh(bed());
  }

  @Override
  public Scheduler client(Site site, Host host) {
    return PbsScheduler.at(site).via(host);
  }

  @Override
  public SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    String start = bed().run("date", "-d", "+1 day", "+%Y%m%d%H%M").out().strip();
    return client.submit(
        job.toBuilder().with(PbsOptions.builder().option("a", start).build()).build());
  }
}
