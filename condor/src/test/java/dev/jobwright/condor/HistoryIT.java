package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.awaitState;
import static dev.jobwright.condor.Pool.held;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How much of a large history the real {@code condor_history} reads for a status. */
class HistoryIT {
  private static final int ADS = 20_000;
  private static final int FIRST = 1_000_000;
  private static final long LONG_AGO = 1_500_000_000;

  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final String history =
      IntStream.range(0, ADS)
          .mapToObj(i -> ad(FIRST + i, LONG_AGO + 60L * i))
          .collect(Collectors.joining());

  /** A job that ran for ten seconds, and succeeded. */
  static String ad(int cluster, long queuedAt) {
    long end = queuedAt + 10;
    return """
    ClusterId = %d
    ProcId = 0
    QDate = %d
    EnteredCurrentStatus = %d
    JobStatus = 4
    ExitCode = 0
    LeaveJobInQueue = false
    Padding = "%s"
    *** Offset = 0 ClusterId = %d ProcId = 0 Owner = "ann" CompletionDate = %d
    """
        .formatted(cluster, queuedAt, end, "x".repeat(1000), cluster, end);
  }

  @BeforeEach
  void countWhatIsRead() {
    // A process's count includes that of the children that it has waited for.
    pool.intercept(
        "condor_history",
        "cd " + bed.directory() + "; real -file history \"$@\"; grep rchar /proc/$$/io >>read");
  }

  @Test
  void onlyTheEndIsReadForJobsThatAreRecentAbsentOrQueued() {
    bed.write("history", history);
    CondorScheduler scheduler = pool.scheduler();
    SubmittedJob array = scheduler.submit(held("array").array(ArraySpec.parse("0-3%1")).build());
    SubmittedWorkflow dag =
        scheduler.submit(Workflow.builder("dag").job(held("a").build()).build());
    try {
      awaitState(dag.job("a"), JobState.HELD);
      assertReadsLittle(array.id(), JobState.HELD);
      assertReadsLittle(dag.job("a").id(), JobState.HELD);
      assertReadsLittle(id(FIRST + ADS - 5), JobState.SUCCEEDED);
      assertReadsLittle(id(FIRST + ADS + 5), JobState.LOST);
    } finally {
      array.cancel();
      dag.cancel();
    }
  }

  @Test
  void anOldJobIsFoundAtAnyDepthAndAnExpiredOneCostsOneReading() {
    bed.write("history", history);
    assertThat(pool.stranger().job(id(FIRST + 1)).status().state()).isEqualTo(JobState.SUCCEEDED);

    bed.run("rm", "-f", "read").succeeded();
    assertThat(pool.stranger().job(id(FIRST - 1)).status().state()).isEqualTo(JobState.LOST);
    assertThat(reads()).filteredOn(bytes -> bytes > history.length() / 10).hasSize(1);
  }

  @Test
  void jobsThatEndedOutOfOrderDoNotEndTheSearch() {
    long last = LONG_AGO + 60L * ADS;
    String keptInQueue = ad(6, last - 86_400).replace("false", "JobStatus == 4");
    bed.write("history", history + ad(FIRST + ADS, last) + keptInQueue + ad(7, last - 5));

    assertReadsLittle(id(FIRST + ADS), JobState.SUCCEEDED);
    assertReadsLittle(id(7), JobState.SUCCEEDED);
  }

  @Test
  void aJobFromBeforeTheNumbersBeganAgainIsFound() {
    long later = LONG_AGO + 60L * ADS + 3600;
    bed.write("history", history + ad(1, later) + ad(2, later + 60));

    assertReadsLittle(id(FIRST + ADS - 5), JobState.SUCCEEDED);
  }

  private void assertReadsLittle(JobId id, JobState state) {
    bed.run("rm", "-f", "read").succeeded();
    assertThat(pool.stranger().job(id).status().state()).as("%s", id).isEqualTo(state);
    assertThat(reads()).as("%s", id).isNotEmpty().allMatch(bytes -> bytes < history.length() / 10);
  }

  private List<Long> reads() {
    return bed.read("read").lines().map(line -> Long.valueOf(line.replaceAll("\\D", ""))).toList();
  }

  private static JobId id(int cluster) {
    return JobId.of("condor", Integer.toString(cluster));
  }
}
