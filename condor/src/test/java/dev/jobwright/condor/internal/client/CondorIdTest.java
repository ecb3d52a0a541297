package dev.jobwright.condor.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CondorIdTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "slurm:12",
        "condor:x",
        "condor:12.",
        "condor:12/",
        "condor:12/../x",
        "condor:-all",
        "condor:012",
        "condor:99999999999",
        "condor:1,,2"
      })
  void refusesWhatIsNoIdBeforeAnyCommandRuns(String text) {
    List<JobId> ids = List.of(JobId.parse(text));
    CondorScheduler scheduler = CondorScheduler.create();

    assertThatThrownBy(() -> scheduler.status(ids)).isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.cancel(ids)).hasMessageContaining("such as condor:12");
    assertThatThrownBy(() -> scheduler.watch(ids, status -> {}).cancel(false))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void asksForRunsOfClustersAsRanges() {
    assertThat(
            JobAds.constraint(
                CondorId.parse(
                    Stream.of("3", "4.1", "5", "9/fit")
                        .map(id -> JobId.of("condor", id))
                        .toList())))
        .isEqualTo("(ClusterId >= 3 && ClusterId <= 5) || ClusterId == 9 || DAGManJobId == 9");
  }

  @Test
  void aConstraintForScatteredClustersFitsInOneArgument() {
    List<CondorId> ids =
        IntStream.rangeClosed(1, 40_000).mapToObj(i -> CondorId.ofCluster(i * i)).toList();

    assertThat(JobAds.constraint(ids))
        .hasSizeLessThan(32_000)
        .startsWith("(ClusterId >= 1 && ")
        .endsWith("ClusterId == 1600000000");
  }

  @Test
  void theBatchDisplayIsNotTakenForAnEmptyQueue() {
    String display =
        "OWNER BATCH_NAME SUBMITTED DONE RUN IDLE TOTAL JOB_IDS\nann ID: 7 1/2 03:04 _ 1 _ 1 7.0\n";

    assertThatThrownBy(() -> JobAd.parse(display, true)).isInstanceOf(SchedulerException.class);
    assertThat(JobAd.parse("", true)).isEmpty();
  }
}
