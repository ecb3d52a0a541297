package dev.jobwright.condor.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.condor.internal.client.ScheddControl;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        "condor:1,,2",
        "condor:12@",
        "condor:12@-all",
        "condor:12@a/fit"
      })
  void refusesWhatIsNoIdBeforeAnyCommandRuns(String text) {
    List<JobId> ids = List.of(JobId.parse(text));
    CondorScheduler scheduler = CondorScheduler.create();

    assertThatThrownBy(() -> scheduler.status(ids)).isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.cancel(ids)).hasMessageContaining("such as condor:12");
    assertThatThrownBy(() -> scheduler.watch(ids, status -> {}).cancel(false))
        .isInstanceOf(RefusedException.class);
  }

  @ParameterizedTest
  @CsvSource({"12,12", "12.3@a.org,12@a.org", "12/fit@far@test,12@far@test", "'1,2@a','1,2@a'"})
  void theScheddComesLast(String value, String handle) {
    JobId id = JobId.of("condor", value);

    assertThat(ScheddControl.handle(id)).isEqualTo(handle);
    assertThat(CondorId.parse(id).get(0).toJobId().value()).isEqualTo(value.replace(",2", ""));
  }

  @Test
  void asksForRunsOfClustersAsRanges() {
    assertThat(Constraints.jobs(IntStream.of(3, 4, 5, 9), IntStream.of(9)))
        .isEqualTo("(ClusterId >= 3 && ClusterId <= 5) || ClusterId == 9 || DAGManJobId == 9");
  }

  @Test
  void aConstraintForScatteredClustersFitsInOneArgument() {
    assertThat(
            Constraints.jobs(IntStream.rangeClosed(1, 40_000).map(i -> i * i), IntStream.empty()))
        .hasSizeLessThan(32_000)
        .startsWith("(ClusterId >= 1 && ")
        .endsWith("ClusterId == 1600000000");
  }
}
