package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.Usage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LocalUsageTest extends UsageContract {
  @TempDir static Path directory;

  private SubmittedJob groups;
  private SubmittedJob engine;
  private SubmittedJob greedy;
  private SubmittedJob java;
  private SubmittedJob sharing;

  /** Holds one array of so many mebibytes for so many seconds. */
  public static final class Holder {
    private Holder() {}

    public static void main(String[] args) throws InterruptedException {
      byte[] held = new byte[Integer.parseInt(args[0]) << 20];
      Arrays.fill(held, (byte) 1);
      Thread.sleep(1000 * Long.parseLong(args[1]));
      System.out.println(held[held.length - 1]);
    }
  }

  LocalUsageTest() {
    super(new LocalFixture(() -> directory), 5);
  }

  @Override
  protected void submitMore(Scheduler client) {
    groups =
        client.submit(
            job("groups", "set -m; " + WORK + "40 0 5 & " + WORK + "40 0 5; wait").build());
    engine = client.submit(job("engine", "podman() { sleep 4; }; podman run image").build());
    greedy =
        client.submit(
            job("greedy", WORK + "$((INDEX * 160)) 0 $((INDEX * 4)); exit $INDEX")
                .env("INDEX", Word.arrayIndex())
                .array(ArraySpec.of(0, 1))
                .memory(Memory.parse("100M"))
                .build());
    java =
        client.submit(
            JobSpec.builder("java").step(holder(300, 5)).memory(Memory.parse("2G")).build());
    sharing =
        client.submit(
            JobSpec.builder("sharing")
                .step(holder(10, 5).toBuilder().parallel(true).build())
                .step(Step.of("true").toBuilder().parallel(true).build())
                .memory(Memory.parse("2G"))
                .build());
  }

  private static Step holder(int mebibytes, int seconds) {
    return Step.java(Holder.class).args("" + mebibytes, "" + seconds).build();
  }

  @Test
  void aJavaStepRunsWithWhatIsSuggested() throws Exception {
    Usage usage = after(java, JobState.SUCCEEDED);
    JobSpec again =
        JobSpec.builder("again")
            .step(holder(300, 0))
            .resources(usage.suggestion().orElseThrow())
            .build();

    assertThat(suggestedMebibytes(usage).orElseThrow()).isLessThanOrEqualTo(1024);
    assertThat(fixture.client().submit(again).await(SchedulerContract.PATIENCE).state())
        .isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void aRequestThatIsDividedAmongHeapsStays() throws Exception {
    assertThat(suggestedMebibytes(after(sharing, JobState.SUCCEEDED))).contains(2048L);
  }

  @Test
  void aPeakAboveTheRequestCountsThoughItsTaskFailedAndAnotherHasNoFigure() throws Exception {
    Usage usage = after(greedy, JobState.FAILED);

    assertThat(usage.cause()).isEmpty();
    assertThat(suggestedMebibytes(usage)).contains(256L);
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
