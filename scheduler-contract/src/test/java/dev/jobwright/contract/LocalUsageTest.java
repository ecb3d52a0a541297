package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.Usage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LocalUsageTest extends UsageContract {
  @TempDir static Path directory;

  private SubmittedJob groups;
  private SubmittedJob engine;

  LocalUsageTest() {
    super(new LocalFixture(() -> directory), 5);
  }

  @Override
  protected void submitMore(Scheduler client) {
    groups =
        client.submit(
            job("groups", "set -m; " + WORK + "40 0 5 & " + WORK + "40 0 5; wait").build());
    engine = client.submit(job("engine", "podman() { sleep 4; }; podman run image").build());
  }

  @Test
  void addsUpProcessesInGroupsOfTheirOwn() throws Exception {
    assertThat(peakMebibytes(after(groups, JobState.SUCCEEDED))).isBetween(80L, 120L);
  }

  @Test
  void doesNotTakeAnEnginesClientForItsContainer() throws Exception {
    Usage usage = after(engine, JobState.SUCCEEDED);

    assertThat(usage.elapsed()).isPresent();
    assertThat(usage.cpuTime()).isEmpty();
    assertThat(usage.peakMemory()).isEmpty();
    assertThat(suggestedMebibytes(usage)).isEmpty();
  }

  @Test
  void aRecordWithNoMeasurementsStillHasItsCause() throws Exception {
    SubmittedJob job =
        fixture.client().submit(job("old", "sleep 600").timeLimit(Duration.ofSeconds(1)).build());
    job.await(SchedulerContract.PATIENCE);
    Files.delete(directory.resolve("records/" + job.id().value() + "/usage"));

    assertThat(after(job, JobState.TIMED_OUT))
        .isEqualTo(Usage.builder(job.id()).cause(FailureCause.TIME).build());
  }
}
