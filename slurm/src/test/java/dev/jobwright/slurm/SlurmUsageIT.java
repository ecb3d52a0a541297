package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.UsageContract;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.Usage;
import org.junit.jupiter.api.Test;

/** The test bed has no cgroups: Slurm itself kills a step whose sample is above its request. */
class SlurmUsageIT extends UsageContract {
  private static final Memory SMALL = Memory.parse("60M");

  private SubmittedJob hungry;
  private SubmittedJob careless;
  private SubmittedJob ranks;
  private SubmittedJob split;
  private SubmittedJob engine;

  SlurmUsageIT() {
    super(new SlurmFixture(), 6);
  }

  @Override
  protected void submitMore(Scheduler client) {
    engine =
        client.submit(job("engine", "podman version; sleep 5").memory(Memory.parse("1G")).build());
    hungry =
        client.submit(job("hungry", WORK + "100 0 600").memory(SMALL).stdout("/dev/null").build());
    careless =
        client.submit(job("careless", "srun " + WORK + "100 0 600 || true").memory(SMALL).build());
    ranks =
        client.submit(
            job("ranks", "srun " + WORK + "40 0 8; srun " + WORK + "20 0 8")
                .nodes(2)
                .tasksPerNode(2)
                .memory(Memory.parse("1G"))
                .build());
    split =
        client.submit(
            job("split", "[ $INDEX = 1 ] || " + WORK + "100 0 600")
                .env("INDEX", Word.arrayIndex())
                .array(ArraySpec.of(1, 1_000_002))
                .memory(SMALL)
                .build());
  }

  @Test
  void doesNotTakeAnEnginesClientForItsContainer() throws Exception {
    Usage usage = after(engine, JobState.SUCCEEDED);

    assertThat(usage.cpuTime()).isEmpty();
    assertThat(usage.peakMemory()).isEmpty();
    assertThat(suggestedMebibytes(usage)).isEmpty();
    assertThat(suggestedTime(usage)).isPresent();
  }

  @Test
  void knowsAKillForMemoryWithoutALog() throws Exception {
    Usage usage = after(hungry, JobState.FAILED);

    assertThat(usage.cause()).contains(FailureCause.MEMORY);
    assertThat(peakMebibytes(usage)).isGreaterThan(60);
    assertThat(suggestedMebibytes(usage).orElseThrow()).isGreaterThan(120);
    assertThat(suggestedTime(usage)).isEmpty();
  }

  @Test
  void knowsOfAKilledStepInAJobThatSucceeds() throws Exception {
    Usage usage = after(careless, JobState.SUCCEEDED);

    assertThat(usage.cause()).contains(FailureCause.MEMORY);
    assertThat(suggestedTime(usage)).isEmpty();
  }

  @Test
  void addsUpTheTasksOfOneNodeButNotStepsThatFollowEachOther() throws Exception {
    Usage usage = after(ranks, JobState.SUCCEEDED);

    assertThat(usage.nodes()).containsExactlyInAnyOrder("amd1", "nv1");
    assertThat(peakMebibytes(usage)).isBetween(80L, 120L);
  }

  @Test
  void givesEachTaskOfASplitArrayItsOwnCause() throws Exception {
    Usage usage = after(split, JobState.FAILED);

    assertThat(usage.tasks().get(1).cause()).isEmpty();
    Usage task = usage.tasks().get(1_000_002);
    assertThat(task.cause()).contains(FailureCause.MEMORY);
    assertThat(fixture.client().usage(task.id())).isEqualTo(task);
    assertThat(suggestedMebibytes(usage)).isEqualTo(suggestedMebibytes(task)).isPresent();
  }
}
