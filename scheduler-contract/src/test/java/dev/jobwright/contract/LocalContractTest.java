package dev.jobwright.contract;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;

class LocalContractTest extends SchedulerContract {
  @TempDir static Path directory;

  private SubmittedWorkflow blocked;

  @Override
  protected Scheduler newClient() {
    Processes.assumeInstalled("bash");
    return LocalScheduler.create()
        .via(Host.local().in(directory.toString()))
        .withParallelism(4)
        .withRecordsIn("records");
  }

  @Override
  protected SubmittedJob submitToWait(Scheduler client, JobSpec job) {
    blocked =
        client.submit(
            Workflow.builder("blocked")
                .job(job("first", "sleep 600").build())
                .job(job, "first")
                .build());
    return blocked.job(job.name());
  }

  @AfterAll
  void stopTheJobInFront() throws Exception {
    if (blocked != null) {
      blocked.cancel();
      blocked.await(PATIENCE);
    }
  }
}
