package dev.jobwright.gridengine;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerFixture;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.time.Year;
import java.time.ZoneOffset;

/** The test bed's Grid Engine, over SSH. */
final class GridEngineFixture implements SchedulerFixture {
  private TestBed bed;

  TestBed bed() {
    if (bed == null) {
      bed = TestBed.open().needing("qconf");
    }
    return bed;
  }

  @Override
  public Host host() {
    return BedHosts.overSsh(bed());
  }

  @Override
  public Scheduler client(Site site, Host host) {
    return GridEngineScheduler.at(site).via(host);
  }

  @Override
  public SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    String later = "-a " + Year.now(ZoneOffset.UTC).plusYears(2) + "01010000";
    return client.submit(
        job.toBuilder().with(GridEngineOptions.builder().option(later).build()).build());
  }
}
