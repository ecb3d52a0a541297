package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.contract.UsageContract;
import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The test bed has no cgroups, so a job's own policy stands in for a pool's limit on memory. */
class CondorUsageIT extends UsageContract {
  private static final ClassAdExpr OVER = ClassAdExpr.parse("MemoryUsage > RequestMemory");

  private SubmittedJob held;
  private SubmittedJob engine;
  private SubmittedJob removed;
  private SubmittedWorkflow paired;

  CondorUsageIT() {
    super(new CondorFixture(), 18);
  }

  private static JobSpec hungry(String name, CondorOptions.Builder policy) {
    return job(name, WORK + "100 0 600").memory(Memory.parse("50M")).with(policy.build()).build();
  }

  @Override
  protected void submitMore(Scheduler client) {
    engine = client.submit(job("engine", "docker() { sleep 18; }; docker run image").build());
    held = client.submit(hungry("held", CondorOptions.builder().holdWhen(OVER)));
    removed = client.submit(hungry("removed", CondorOptions.builder().removeWhen(OVER)));
    paired =
        client.submit(
            Workflow.builder("paired")
                .job(job("first", "true").array(ArraySpec.of(3, 5)).build())
                .job(
                    job("second", "true").array(ArraySpec.of(3, 5)).build(),
                    After.success("first").each())
                .build());
  }

  @Test
  void aHoldForMemoryIsTheCauseEvenAfterACancel() throws Exception {
    try {
      Instant deadline = Instant.now().plus(SchedulerContract.PATIENCE);
      while (held.status().state() != JobState.HELD) {
        assertThat(Instant.now()).isBefore(deadline);
        Thread.sleep(1000);
      }
      Usage usage = fixture.client().usage(held.id());

      assertThat(usage.cause()).contains(FailureCause.MEMORY);
      assertThat(usage.ended()).isEmpty();
      assertThat(suggestedMebibytes(usage).orElseThrow()).isGreaterThan(128);
    } finally {
      held.cancel();
    }
    assertThat(after(held, JobState.CANCELLED).cause()).contains(FailureCause.MEMORY);
  }

  @Test
  void doesNotTakeDockersClientForItsContainer() throws Exception {
    Usage usage = after(engine, JobState.SUCCEEDED);

    assertThat(usage.peakMemory()).isEmpty();
    assertThat(suggestedMebibytes(usage)).isEmpty();
  }

  @Test
  void knowsARemovalForMemory() throws Exception {
    Usage usage = after(removed, JobState.CANCELLED);

    assertThat(usage.cause()).contains(FailureCause.MEMORY);
    assertThat(peakMebibytes(usage)).isGreaterThan(40);
  }

  @Test
  void findsTasksThatAreNodesOfTheirOwn() throws Exception {
    for (String name : new String[] {"first", "second"}) {
      Usage usage = after(paired.job(name), JobState.SUCCEEDED);

      assertThat(usage.tasks()).containsOnlyKeys(3, 5);
      assertThat(usage.tasks().values()).allMatch(task -> task.elapsed().isPresent());
    }
  }
}
