package dev.jobwright.gridengine.internal.client;

import static dev.jobwright.gridengine.internal.client.RecordedCluster.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import dev.jobwright.gridengine.GridEngineScheduler;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountingTest {
  private static final String FILE = "default/common/accounting";
  private static final Instant QUEUED = Instant.ofEpochSecond(1798765175);

  private RecordedCluster cluster;
  private Transport host;
  private GridEngineQueue queue;

  @BeforeEach
  void start(@TempDir Path folder) {
    cluster = new RecordedCluster(folder);
    host = cluster.host();
    queue = new GridEngineQueue(host);
  }

  @ParameterizedTest
  @CsvSource({
    "54, FAILED, -1, it could not open its log (failed 26)",
    "56, TIMED_OUT, 137, it was stopped at its time limit",
    "57, SUCCEEDED, 0, ''",
    "58, FAILED, 137, 'it was killed: by qdel, or by a signal (failed 100)'",
    "59, FAILED, 137, it was stopped at its memory limit",
    "60, FAILED, 3, ''"
  })
  void readsFailedBesideTheExitStatus(String number, JobState state, int code, String reason) {
    cluster.file(FILE, recorded("accounting"));

    JobStatus end = history(number).get(NativeId.of(number));

    assertThat(end.state()).isEqualTo(state);
    assertThat(end.exitCode().orElse(-1)).isEqualTo(code);
    assertThat(end.reason().orElse("")).isEqualTo(reason);
  }

  @Test
  void eachTaskHasItsOwnEnd() {
    cluster.file(FILE, recorded("accounting"));

    Map<NativeId, JobStatus> ends = history("61");

    assertThat(ends).containsOnlyKeys(NativeId.of("61", 1), NativeId.of("61", 2));
    assertThat(ends.get(NativeId.of("61", 2)).exitCode()).hasValue(1);
  }

  @Test
  void aQueuesOwnTimeLimitCounts() {
    cluster.file(FILE, recorded("accounting").replace("-l h_rt=2:", "NONE:"));
    assertThat(history("56").get(NativeId.of("56")).state()).isEqualTo(JobState.FAILED);

    cluster.program("qconf", "echo 'h_rt 0:0:2'");
    assertThat(history("56").get(NativeId.of("56")).state()).isEqualTo(JobState.TIMED_OUT);
  }

  @Test
  void neitherAParallelTaskNorARunThatWasRequeuedIsTheEnd() {
    cluster.file(
        FILE, recorded("accounting").replaceAll(".*(again.*:0:3:0:|wide.*:107344).*\n", ""));

    assertThat(history("57", "60", "58")).containsOnlyKeys(NativeId.of("58"));
  }

  @Test
  void anEarlierJobOfTheSameNumberIsNotTakenForIt() {
    cluster.file(FILE, recorded("accounting"));
    assertThat(queue.history(Map.of("57", QUEUED.plusSeconds(3600)))).isEmpty();

    cluster.file(FILE, recorded("accounting") + line("killed").replace(":58:", ":61:"));
    assertThat(queue.history(Map.of("61", Instant.EPOCH))).containsOnlyKeys(NativeId.of("61"));
  }

  @Test
  void readsALargeFileOnlyBackToTheSubmission() {
    String old = line("tasks").replace(":17987", ":17986");
    cluster.file(FILE, line("killed") + old.repeat(11_000) + line("large") + old.repeat(100));

    assertThat(history("58", "59")).containsOnlyKeys(NativeId.of("59"));
    assertThat(queue.history(Map.of("58", Instant.EPOCH))).hasSize(1);
  }

  @Test
  void readsUnivasMillisecondsAndWhoDeletedAJob() {
    cluster.file(
        FILE,
        line("killed").replaceAll(":(1798765\\d{3})", ":$1250").strip()
            + ":NONE:ada@login:0\n"
            + line("large").replace(":37:137:", ":44:137:"));

    assertThat(history("58").get(NativeId.of("58")).state()).isEqualTo(JobState.CANCELLED);
    assertThat(history("59").get(NativeId.of("59")).state()).isEqualTo(JobState.TIMED_OUT);
  }

  @Test
  void asksQacctWhereTheFileCannotBeRead() {
    cluster.file("qacct.txt", recorded("qacct.txt").replaceFirst("(?s)(.*exit_status +)0", "$15"));
    cluster.program(
        "qacct", "[ $2 = 57 ] && cat qacct.txt || ! echo \"error: job id $2 not found\"");
    assertThat(history("9", "57").get(NativeId.of("57")).exitCode()).hasValue(5);

    cluster.file("qacct.txt", recorded("qacct.txt").replaceFirst("(?s)\n=+\n.*", "\n"));
    assertThat(history("57")).as("only the parallel task's record is written yet").isEmpty();

    cluster.program("qacct", "echo 'no jobs running since startup'; exit 1");
    assertThat(history("57")).isEmpty();
    cluster.program("qacct", "echo 'Stale file handle'; exit 1");
    assertThatThrownBy(() -> history("57")).hasMessageContaining("Stale file handle");
  }

  @Test
  void usageAddsUpParallelTasksAndTakesQacctsKibibytesForWhatTheyAre() {
    cluster.file("qacct.txt", recorded("qacct.txt"));
    cluster.program("qacct", "cat qacct.txt");
    Usage printed = usage("57");
    cluster.file(FILE, recorded("accounting"));
    Usage read = usage("57");

    for (Usage usage : List.of(printed, read)) {
      assertThat(usage.nodes()).containsExactly("nv1", "amd1");
      assertThat(usage.started()).contains(QUEUED.plusSeconds(1));
      assertThat(usage.cpuTime()).contains(Duration.ofMillis(1189));
      assertThat(usage.peakMemory().orElseThrow().toMebibytes()).isEqualTo(109);
    }
  }

  @Test
  void addressSpaceCountsAboveTheRequestOnlyWhereItIsLimited() {
    cluster.file(FILE, recorded("accounting").replace(":113528832.", ":5113528832."));

    Usage likeAJvm = usage("57");
    assertThat(likeAJvm.peakMemory().orElseThrow().toMebibytes()).isEqualTo(105);
    assertThat(likeAJvm.suggestion().orElseThrow().memory()).isEmpty();
    assertThat(usage("59").cause()).contains(FailureCause.MEMORY);
    assertThat(usage("59").peakMemory().orElseThrow().toMebibytes()).isEqualTo(289);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Fri Jan  1 00:59:35 2027",
        "01/01/2027 00:59:35.652",
        "2027-01-01 00:59:35.123456",
        "2027-01-01T00:59:35",
        "1798765175",
        "1798765175652123"
      })
  void readsEachVersionsTimes(String text) {
    assertThat(Amounts.instant(text)).contains(QUEUED);
  }

  private Map<NativeId, JobStatus> history(String... numbers) {
    return queue.history(Stream.of(numbers).collect(Collectors.toMap(one -> one, any -> QUEUED)));
  }

  private Usage usage(String number) {
    return GridEngineScheduler.create().via(host).usage(JobId.of("gridengine", number));
  }

  private static String line(String name) {
    return recorded("accounting")
            .lines()
            .filter(line -> line.contains(name))
            .findFirst()
            .orElseThrow()
        + "\n";
  }
}
