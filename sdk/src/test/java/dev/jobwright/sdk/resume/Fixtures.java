package dev.jobwright.sdk.resume;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerFixture;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The schedulers for the contract, which their own modules cannot run without the SDK. */
record Fixtures(Supplier<Host> hosts, BiFunction<Site, Host, Scheduler> clients)
    implements SchedulerFixture {
  /** The test bed, over SSH. */
  static Fixtures onBed(BiFunction<Site, Host, Scheduler> clients) {
    return new Fixtures(Fixtures::bed, clients);
  }

  static Host bed() {
    return BedHosts.overSsh(TestBed.open());
  }

  @Override
  public Host host() {
    return hosts.get();
  }

  @Override
  public Scheduler client(Site site, Host host) {
    return clients.apply(site, host);
  }

  /** A job that runs is as good as one that waits. */
  @Override
  public SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    return client.submit(job.toBuilder().steps(List.of(Step.of("sleep", "600"))).build());
  }
}
