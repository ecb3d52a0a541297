package dev.jobwright.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For the full size, set the property {@code jobwright.jobs}: see docs/testing.md. */
class LocalSizeTest {
  private static final int JOBS = Integer.getInteger("jobwright.jobs", 8000);

  @TempDir Path directory;
  private long lap = System.nanoTime();

  @Test
  void aLongChainIsSubmittedAskedAboutAndCancelled() throws Exception {
    Processes.assumeInstalled("bash");
    Workflow.Builder chain = Workflow.builder("chain").job(job(0, "sleep 600"));
    for (int i = 1; i < JOBS; i++) {
      chain.job(job(i, "true"), "j" + (i - 1));
    }
    LocalScheduler scheduler =
        LocalScheduler.create().via(Host.local().in(directory.toString())).withRecordsIn("records");

    SubmittedWorkflow submitted = scheduler.submit(chain.build());
    try {
      report("submitted");
      assertThat(counts(submitted.status()).get(JobState.PENDING)).isBetween(JOBS - 1L, JOBS + 0L);
      report("asked about");
    } finally {
      submitted.cancel();
    }

    assertThat(counts(submitted.await(Duration.ofMinutes(4))))
        .isEqualTo(Map.of(JobState.CANCELLED, (long) JOBS));
    report("cancelled");
  }

  private static JobSpec job(int number, String shell) {
    return JobSpec.builder("j" + number).step(Step.shell(shell)).build();
  }

  private static Map<JobState, Long> counts(WorkflowStatus status) {
    return status.jobs().values().stream()
        .collect(Collectors.groupingBy(JobStatus::state, Collectors.counting()));
  }

  private void report(String what) {
    long now = System.nanoTime();
    System.out.printf(
        "%d jobs %s in %.1f s, in a heap of %d MB%n",
        JOBS, what, (now - lap) / 1e9, Runtime.getRuntime().maxMemory() >> 20);
    lap = now;
  }
}
