package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.PATIENCE;
import static dev.jobwright.condor.Pool.held;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A final state needs a whole answer about the right job. */
class StatusIT {
  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.scheduler();

  @Test
  void whatIsNoWholeAnswerIsNeverAnEnd() throws Exception {
    SubmittedJob job = scheduler.submit(shell("done", "true").build());
    pool.awaitHistory(job);
    List<String> wrappers =
        List.of(
            "true",
            "echo 'Service is under maintenance'",
            "echo 'Failed to fetch ads' >&2",
            "real \"$@\" | head -n 3",
            "real \"$@\" | grep -v '</classads>'",
            "real \"$@\" | tr a-m n-z");

    for (String tool : List.of("condor_q", "condor_history")) {
      for (String wrapper : wrappers) {
        pool.intercept(tool, wrapper);
        assertThatThrownBy(job::status, wrapper)
            .hasMessageContaining(tool)
            .isInstanceOfSatisfying(
                SchedulerException.class, failure -> assertThat(failure.isRetryable()).isTrue());
      }
      pool.restore(tool);
    }
    pool.intercept("condor_q", wrappers.get(1));
    List<JobState> seen = new CopyOnWriteArrayList<>();
    CompletableFuture<?> end = scheduler.watch(List.of(job.id()), now -> seen.add(now.state()));
    TestBed.await("the outage to be seen", () -> !seen.isEmpty());
    pool.restore("condor_q");
    end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(seen).containsExactly(JobState.UNKNOWN, JobState.SUCCEEDED);
  }

  @Test
  void aJobThatTheHistoryDoesNotShowYetIsNeitherLostNorSucceeded() {
    SubmittedJob job =
        scheduler.submit(shell("part", "true").array(ArraySpec.parse("0-2")).build());
    pool.awaitHistory(job);

    for (String hidden : List.of("ClusterId != " + job.id().value(), "ProcId != 1")) {
      pool.intercept("condor_history", "real \"$@\" -constraint '" + hidden + "'");
      assertThat(job.status().state()).isEqualTo(JobState.UNKNOWN);
    }
    assertThat(pool.stranger().job(job.id()).status().state()).isEqualTo(JobState.LOST);
    pool.restore("condor_history");
    assertThat(job.status().state()).isEqualTo(JobState.SUCCEEDED);

    pool.intercept("condor_q", "exit 1");
    assertThat(job.status().state()).as("it is remembered").isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void anOlderJobOfTheSameNumberIsNotOurs() {
    SubmittedJob job = scheduler.submit(held("reused").build());
    bed.write("history", HistoryIT.ad(Integer.parseInt(job.id().value()), 1_000_000_000));
    pool.intercept("condor_q", "real \"$@\" -constraint false");
    pool.intercept("condor_history", "real -file " + bed.directory() + "/history \"$@\"");

    assertThat(job.status().state()).isEqualTo(JobState.UNKNOWN);
    // This one knows the run only from its record.
    assertThat(pool.scheduler("OTHER=1").job(job.id()).status().state()).isEqualTo(JobState.LOST);
    assertThat(pool.stranger().job(job.id()).status().state()).isEqualTo(JobState.SUCCEEDED);
    job.cancel();
  }

  @Test
  void aMissingToolEndsTheWait() {
    pool.intercept("condor_q", "exec no-such-condor_q");

    assertThatThrownBy(() -> scheduler.job(JobId.parse("condor:1")).await(PATIENCE))
        .hasMessageContaining("condor_q was not found")
        .isInstanceOfSatisfying(
            SchedulerException.class, failure -> assertThat(failure.isRetryable()).isFalse());
  }

  @Test
  void aRemovalThatDidNothingIsAnError() {
    SubmittedJob job = scheduler.submit(held("stays").build());
    pool.intercept("condor_rm", "echo 'Service is under maintenance'");

    assertThatThrownBy(job::cancel).hasMessageContaining("maintenance");
    pool.restore("condor_rm");
    job.cancel();
  }

  @Test
  void aThrottledArrayWithTasksDoneIsRunningAndKeepsALongListOfIndices() {
    String indices =
        IntStream.range(0, 40).mapToObj(i -> "" + (i * i + 7)).collect(Collectors.joining(","));
    CondorOptions firstOnly =
        CondorOptions.builder().require(ClassAdExpr.parse("MY.ProcId == 0")).build();
    SubmittedJob job =
        scheduler.submit(
            shell("turns", "true").array(ArraySpec.parse(indices + "%1")).with(firstOnly).build());
    try {
      TestBed.await("a task", () -> job.status().reason().orElse("").contains("1 succeeded"));

      assertThat(job.warnings()).isEmpty();
      assertThat(job.status().state()).isEqualTo(JobState.RUNNING);
      assertThat(job.status().tasks()).hasSize(40).containsKeys(7, 8, 1528);
    } finally {
      job.cancel();
    }
  }
}
