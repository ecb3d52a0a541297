package dev.jobwright.contract;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The local scheduler, in a folder that JUnit provides once a test runs. */
final class LocalFixture implements SchedulerFixture {
  private final Supplier<Path> directory;
  private final List<SubmittedWorkflow> blocked = new ArrayList<>();

  LocalFixture(Supplier<Path> directory) {
    this.directory = directory;
  }

  @Override
  public Host host() {
    Processes.assumeInstalled("bash");
    return Host.local().in(directory.get().toString());
  }

  @Override
  public Scheduler client(Site site, Host host) {
    return LocalScheduler.at(site).via(host).withParallelism(4).withRecordsIn("records");
  }

  @Override
  public SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    JobSpec first = JobSpec.builder("first").step(Step.shell("sleep 600")).build();
    SubmittedWorkflow both =
        client.submit(Workflow.builder("blocked").job(first).job(job, "first").build());
    blocked.add(both);
    return both.job(job.name());
  }

  @Override
  public void close() throws Exception {
    for (SubmittedWorkflow both : blocked) {
      both.cancel();
      both.await(SchedulerContract.PATIENCE);
    }
  }
}
