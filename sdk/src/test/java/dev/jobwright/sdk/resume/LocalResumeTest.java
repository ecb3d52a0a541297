package dev.jobwright.sdk.resume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.ResumeContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalResumeTest extends ResumeContract {
  @TempDir static Path directory;

  LocalResumeTest() {
    super(
        new Fixtures(
            LocalResumeTest::host,
            (site, host) ->
                LocalScheduler.at(site).via(host).withParallelism(4).withRecordsIn("records")),
        /* limitsMemory= */ false);
  }

  @Test
  void aResumedRunKeepsTheOutputsInAnInputFolder(@TempDir Path here, @TempDir Path there)
      throws Exception {
    Scheduler scheduler =
        LocalScheduler.create()
            .via(host().in(there.toString()).stagingFrom(here))
            .withRecordsIn("records");
    Files.writeString(here.resolve("main.sh"), "false");
    JobSpec first =
        JobSpec.builder("first").step(Step.shell("echo good >a")).outputFile("a").build();
    JobSpec second =
        JobSpec.builder("second").step(Step.of("bash", "main.sh")).inputFile(".").build();
    SubmittedWorkflow run =
        scheduler.submit(Workflow.builder("w").job(first).job(second, "first").build());
    run.await(Duration.ofMinutes(2));
    Files.writeString(here.resolve("a"), "stale");
    Files.writeString(here.resolve("main.sh"), "grep good a");

    assertThat(scheduler.resume(run.job("second").id()).await(Duration.ofMinutes(2)).succeeded())
        .isTrue();
  }

  private static Host host() {
    Processes.assumeInstalled("bash");
    return Host.local().in(directory.toString());
  }
}
