package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the test bed cannot do, with stand-ins that print rows in the form of its Slurm. */
class SlurmUsageTest {
  private static final String HEADING = "JobID|JobIDRaw|Submit|State|ExitCode|";
  private static final String ACCOUNTS =
      "Start|End|Elapsed|NodeList|Timelimit|AllocTRES|TotalCPU|NTasks|MaxRSS|TRESUsageInTot|";

  @TempDir Path directory;
  private StandIns slurm;

  @BeforeEach
  void standIn() {
    slurm = new StandIns(directory);
    slurm.fails("squeue", "slurm_load_jobs error: Invalid job id specified");
    slurm.prints("scontrol", "JobAcctGatherFrequency = energy=5,task=30");
  }

  @Test
  void readsAJobOnManyNodes() {
    accounts(
        "7|7|100|COMPLETED|0:0|200|93800|1-02:00:00|n[08-10],r[1-2]g1|3-00:00:00|cpu=20,mem=320G|||||",
        "7.batch|7.batch|200|COMPLETED|0:0|200|93800|1-02:00:00|n08||cpu=4,mem=64G|00:01.500|1|0|mem=0|",
        "7.0|7.0|200|COMPLETED|0:0|200|93800|1-02:00:00|n[08-10],r[1-2]g1||cpu=20,mem=320G|20-00:00:00|20|2097152K|cpu=19-00:00:00,mem=30G|");

    Usage usage = usage("7");

    assertThat(usage.nodes()).containsExactly("n08", "n09", "n10", "r1g1", "r2g1");
    assertThat(usage.cpuTime()).contains(Duration.ofDays(20).plusMillis(1500));
    assertThat(usage.peakMemory()).contains(Memory.parse("8G"));
    assertThat(usage.suggestion()).contains(request("16G", Duration.ofHours(39)));
  }

  @Test
  void addsUpStepsThatRunSideBySideAndKeepsARequestThatWasEnough() {
    accounts(
        job("COMPLETED"),
        step("0", "COMPLETED", 200, 750, "400M"),
        step("1", "COMPLETED", 210, 750, "500M"),
        step("2", "COMPLETED", 750, 800, "600M"));

    assertThat(usage("7").peakMemory()).contains(Memory.parse("900M"));
    assertThat(usage("7").suggestion()).contains(request("1000M", Duration.ofMinutes(12)));
  }

  @Test
  void stepsThatAreShorterThanASampleTellNothingOfMemory() {
    accounts(
        Stream.concat(
                Stream.of(job("COMPLETED"), step("batch", "COMPLETED", 200, 800, "9M")),
                Stream.iterate(0, n -> n + 1)
                    .limit(30)
                    .map(n -> step("" + n, "COMPLETED", 200 + 20 * n, 220 + 20 * n, "1M")))
            .toArray(String[]::new));

    assertThat(usage("7").peakMemory()).isEmpty();
    assertThat(usage("7").suggestion().flatMap(Resources::memory)).isEmpty();
  }

  @Test
  void aPeakAboveTheRequestCountsHoweverShortTheStep() {
    accounts(job("COMPLETED"), step("batch", "COMPLETED", 200, 210, "1200M"));

    assertThat(usage("7").suggestion()).contains(request("1536M", Duration.ofMinutes(12)));
  }

  @Test
  void aJobWhoseScriptIsNotAtHandKeepsRoomForAHeap() {
    accounts(job("COMPLETED"), step("batch", "COMPLETED", 200, 800, "703M"));

    assertThat(usage("7").suggestion()).contains(request("1000M", Duration.ofMinutes(12)));
  }

  @Test
  void aClusterThatGathersNothingHasNoZeros() {
    accounts(
        job("COMPLETED"),
        step("batch", "COMPLETED", 200, 800, "").replace("00:05.000", "00:00:00"));

    assertThat(usage("7").cpuTime()).isEmpty();
    assertThat(usage("7").peakMemory()).isEmpty();
  }

  @Test
  void takesTheCauseFromTheState() {
    Map.of(
            "NODE_FAIL", FailureCause.NODE,
            "BOOT_FAIL", FailureCause.NODE,
            "PREEMPTED", FailureCause.PREEMPTION,
            "OUT_OF_MEMORY", FailureCause.MEMORY)
        .forEach(
            (state, cause) -> {
              accounts(job(state), step("batch", "CANCELLED", 200, 800, "9M"));
              assertThat(usage("7").cause()).contains(cause);
            });
  }

  @Test
  void aJobThatHangsAfterAKilledStepNeedsMemoryAndNotTime() {
    accounts(job("TIMEOUT"), step("0", "OUT_OF_MEMORY", 200, 210, "9M"));

    assertThat(usage("7").cause()).contains(FailureCause.MEMORY);
    assertThat(usage("7").suggestion())
        .contains(Resources.builder().memory(Memory.parse("2G")).build());
  }

  @Test
  void memoryAboveTheRequestIsNoCauseWhereSlurmDoesNotMind() {
    accounts(job("FAILED"), step("batch", "CANCELLED", 200, 800, "2G").replace("|0:0|", "|0:9|"));
    assertThat(usage("7").cause()).isEmpty();

    slurm.prints("scontrol", "JobAcctGatherParams = UsePss,OverMemoryKill");
    assertThat(usage("7").cause()).contains(FailureCause.MEMORY);
  }

  @Test
  void aRequeuedJobHasTheFiguresOfItsLastStart() {
    accounts(
        "7|7|10|REQUEUED|0:0|20|90|00:01:10|old|00:12:00|cpu=1,mem=1000M|||||",
        step("5", "OUT_OF_MEMORY", 20, 90, "999M"),
        job("COMPLETED"),
        step("batch", "COMPLETED", 200, 800, "9M"));

    assertThat(usage("7"))
        .isEqualTo(
            Usage.builder(JobId.of("slurm", "7"))
                .submitted(Instant.ofEpochSecond(10))
                .started(Instant.ofEpochSecond(200))
                .ended(Instant.ofEpochSecond(800))
                .elapsed(Duration.ofMinutes(10))
                .nodes(List.of("n1"))
                .cpuTime(Duration.ofSeconds(5))
                .peakMemory(Memory.parse("9M"))
                .build());
  }

  @Test
  void aHeterogeneousJobHasMemorySuggestedForEachComponent() {
    accounts(
        job("COMPLETED").replace("7|7|", "7+0|7|"),
        step("0", "COMPLETED", 200, 800, "100M").replace("7.0|7.0", "7+0.0|7.0"),
        job("COMPLETED").replace("7|7|", "7+1|8|").replace("n1", "n2"),
        step("0", "COMPLETED", 200, 800, "200M")
            .replace("7.0|7.0", "7+1.0|8.0")
            .replace("n1", "n2"));

    Usage whole = usage("7");
    assertThat(whole.nodes()).containsExactly("n1", "n2");
    assertThat(whole.cpuTime()).contains(Duration.ofSeconds(10));
    assertThat(whole.peakMemory()).contains(Memory.parse("200M"));
    assertThat(whole.suggestion().orElseThrow().memory()).isEmpty();
    assertThat(usage("7+0").suggestion()).contains(request("320M", Duration.ofMinutes(12)));
  }

  @Test
  void withoutAccountingTheControllerHasTheTimesAndTheLogTheCause() throws IOException {
    slurm.noAccounting();
    String row = "7|7|100|FAILED|0:9|";
    String log =
        (HEADING + "|||||||||\n" + row + "0|me|n1|10:00|None|" + directory + "|my log||job|")
            .replace('|', '\u001f');
    slurm.stub(
        "squeue",
        """
        case $* in
          *tres-alloc*) echo '%s||||||'; echo '%s200|800|10:00|n1|UNLIMITED|cpu=1,mem=1G|' ;;
          *StdOut*) echo '%s' ;;
          *) echo '%s|'; echo '%sNone|' ;;
        esac\
        """
            .formatted(HEADING, row, log, HEADING, row));

    Files.writeString(
        directory.resolve("my log"),
        "slurmstepd: error: StepId=77.batch exceeded memory limit (9 > 8), being killed\n");
    assertThat(usage("7").elapsed()).contains(Duration.ofMinutes(10));
    assertThat(usage("7").cpuTime()).isEmpty();
    assertThat(usage("7").cause()).as("another job's message").isEmpty();

    for (String message :
        List.of(
            "StepId=7.batch exceeded memory limit (216375296 > 52428800), being killed",
            "Detected 1 oom_kill event in StepId=7.0. Some of the step tasks have been OOM Killed.",
            "Detected 1 oom-kill event(s) in step 7.batch cgroup.")) {
      Files.writeString(directory.resolve("my log"), "\0\rslurmstepd: error: " + message);
      assertThat(usage("7").cause()).as(message).contains(FailureCause.MEMORY);
    }
  }

  @Test
  void accountingThatIsDownDoesNotPassForAJobWithNoCause() {
    slurm.fails("sacct", "sacct: error: Problem talking to the database: Connection refused");

    assertThatThrownBy(() -> usage("7")).isInstanceOf(SchedulerException.class);
  }

  private Usage usage(String id) {
    return slurm.client().usage(JobId.of("slurm", id));
  }

  private static Resources request(String memory, Duration time) {
    return Resources.builder().memory(Memory.parse(memory)).timeLimit(time).build();
  }

  private static String job(String state) {
    return "7|7|100|" + state + "|0:0|200|800|00:10:00|n1|00:12:00|cpu=1,mem=1000M|||||";
  }

  private static String step(String name, String state, int start, int end, String memory) {
    int seconds = end - start;
    return "7.%s|7.%s|%d|%s|0:0|%d|%d|00:%02d:%02d|n1||cpu=1,mem=1000M|00:05.000|1|%s|mem=%s|"
        .formatted(
            name, name, start, state, start, end, seconds / 60, seconds % 60, memory, memory);
  }

  /** A query for the state gets the first five columns, and one for the logs gets no rows. */
  private void accounts(String... rows) {
    String states =
        Stream.of(rows)
            .map(row -> row.replaceFirst("^((?:[^|]*\\|){5}).*", "$1"))
            .collect(Collectors.joining("\n"));
    slurm.stub(
        "sacct",
        """
        case $* in
          *MaxRSS*) echo '%s'; echo '%s' ;;
          *StdOut*) echo 'sacct: error: Invalid field requested: "StdOut"' >&2; exit 1 ;;
          *) echo '%s'; echo '%s' ;;
        esac\
        """
            .formatted(HEADING + ACCOUNTS, String.join("\n", rows), HEADING, states));
  }
}
