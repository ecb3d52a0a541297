package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.slurm.internal.client.SlurmControl;
import dev.jobwright.slurm.internal.option.PartPattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays in parts, where no cluster is needed or the test bed's cannot show it. */
class SplitArrayTest {
  private static final String NEXT_ID = "echo >>queued; echo $((41 + $(wc -l <queued)))";

  private static JobSpec.Builder job(String array) {
    return JobSpec.builder("job").array(ArraySpec.parse(array));
  }

  private static JobSpec plain(String array) {
    return job(array).step(Step.of("true")).build();
  }

  private static StandIns cluster(Path directory, String... config) {
    StandIns tools = new StandIns(directory);
    tools.stub("sbatch", NEXT_ID);
    tools.prints("scontrol", config);
    return tools;
  }

  @Property(tries = 300)
  void partsHoldEachIndexOnceAndKeepTheThrottle(
      @ForAll @Size(min = 1, max = 60) Set<@IntRange(max = 120) Integer> indices,
      @ForAll @IntRange(min = 1, max = 70) int throttle) {
    int[] sorted = indices.stream().mapToInt(index -> index).sorted().toArray();

    List<ArrayPart> parts = ArrayPart.split(ArraySpec.of(sorted).withThrottle(throttle), 10);

    assertThat(
            parts.stream()
                .flatMapToInt(part -> part.indices().indices().map(own -> own + part.offset()))
                .toArray())
        .isEqualTo(sorted);
    assertThat(parts).allMatch(part -> part.indices().highestIndex() < 10);
    int atOnce = 0;
    for (ArrayPart part : parts) {
      int share = part.indices().throttle().orElse((int) part.indices().indices().count());
      atOnce += part.previous().isEmpty() ? share : 0;
      part.previous()
          .forEach(before -> assertThat(parts.get(before).indices().throttle()).hasValue(share));
    }
    assertThat(atOnce).isEqualTo(Math.min(throttle, sorted.length));
    assertThat(parts.stream().flatMap(part -> part.previous().stream().limit(1)))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "%a.out, 12005, 1000, 12%3a.out",
    "%6a-%%a-%b, 2005, 1000, 002%3a-%%a-%b",
    "%a, 17, 1, ./17",
    "x%b, 17, 1, x7",
    "\\%a, 2005, 1000, \\%a"
  })
  void aPatternGivesTheUsersIndex(String pattern, int index, int blockSize, String expected) {
    ArrayPart part = ArrayPart.split(ArraySpec.of(index), blockSize).get(0);

    assertThat(PartPattern.withIndex(pattern, part)).isEqualTo(expected);
  }

  @Test
  void theClusterIsAskedForItsLimitsUnlessTheSiteHasThem(@TempDir Path directory) {
    StandIns tools =
        cluster(directory, "MaxArraySize = 100001", "SchedulerParameters = max_array_tasks=150");
    Site site = Site.builder("s").with(SlurmSite.builder().maxArrayIndex(99).build()).build();

    assertThat(tools.client().submit(plain("5000-5149")).id()).hasToString("slurm:42/5000-5149");
    assertThat(tools.client().submit(plain("0-150%3")).id()).hasToString("slurm:43-44/0-150/100");
    assertThat(SlurmScheduler.at(site).via(tools.host()).submit(plain("100-101")).id())
        .hasToString("slurm:45/100-101/100");
    assertThat(tools.calls("scontrol show")).hasSize(2);
  }

  @Test
  void aControllerThatIsAwayStopsOnlyAnArrayThatMayNeedParts(@TempDir Path directory) {
    StandIns tools = cluster(directory);
    tools.fails("scontrol", "slurm_load_ctl_conf error: Unable to contact slurm controller");

    assertThatThrownBy(() -> tools.client().submit(plain("0-1001")))
        .isInstanceOfSatisfying(
            SubmissionException.class, failure -> assertThat(failure.isRetryable()).isTrue());
    assertThat(tools.client().submit(plain("0-1000")).id()).hasToString("slurm:42/0-1000");
  }

  @Test
  void rowsLeaveAScriptThatWouldPassTheClustersLimit(@TempDir Path directory) throws IOException {
    StandIns tools =
        cluster(directory, "MaxArraySize = 1001", "SchedulerParameters = max_script_size=8000");
    tools.stub("sbatch", "cp \"${!#}\" script; echo 42");
    List<Map<String, String>> rows =
        IntStream.range(0, 500).mapToObj(row -> Map.of("text", "x".repeat(50))).toList();

    tools.client().submit(JobSpec.builder("job").rows(rows).step(Step.of("true")).build());

    assertThat(Files.size(directory.resolve("script"))).isLessThan(8000);
  }

  @Test
  void aPartThatSlurmHasForgottenIsNotTakenForASuccess(@TempDir Path directory) {
    StandIns tools = new StandIns(directory);
    tools.noAccounting();
    tools.queue("7043_5|COMPLETED|0|None");
    JobId id = JobId.parse("slurm:7042-7043/5,1005/1000");

    JobStatus array = SlurmControl.of(tools.host()).status(List.of(id)).values().iterator().next();

    assertThat(array.state()).isEqualTo(JobState.LOST);
    assertThat(array.tasks().values())
        .map(task -> task.id() + " " + task.state())
        .containsExactly("slurm:7042_5 lost", "slurm:7043_1005/1000 succeeded");
  }

  @Test
  void aNumberThatALaterJobHasGotStandsOnlyForThatJob(@TempDir Path directory) {
    StandIns tools = cluster(directory, "MaxArraySize = 1001");
    tools.client().submit(plain("0-2499"));
    List<JobId> first = List.of(JobId.parse("slurm:42"));

    tools.client().cancel(first);
    tools.prints("squeue", "ARRAY_JOB_ID|COMMAND", "42|/home/me/other.sh");
    tools.client().cancel(first);

    assertThat(tools.calls("scancel"))
        .containsExactly("scancel --quiet --ctld 44 43 42", "scancel --quiet --ctld 42");
  }

  @ParameterizedTest
  @ValueSource(strings = {"42-45/0-2499/1000", "44-42/0-2499/1000", "42,/0-9/10", "42/0-9/7"})
  void anIdThatCannotBeOneIsRefused(String value, @TempDir Path directory) {
    assertThatThrownBy(
            () -> new StandIns(directory).client().cancel(List.of(JobId.of("slurm", value))))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void whatCannotRunInPartsIsRefused() {
    Slurm slurm =
        Slurm.at(Site.builder("s").with(SlurmSite.builder().maxArrayIndex(1000).build()).build());
    Script python = Script.of("/usr/bin/env python3", "print()\n");

    assertThat(slurm.check(job("0-1001:10").script(python).build())).isEmpty();
    assertThat(slurm.check(job("1500-1510").script(python).build()))
        .map(Diagnostic::code)
        .containsExactly("site-limit");
  }
}
