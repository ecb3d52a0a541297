package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.client.SlurmControl;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where logs are looked for, by the replies of other versions and of a Slurm that forgets. */
class SlurmLogsTest {
  @TempDir Path directory;
  private StandIns tools;
  private JobControl control;

  @BeforeEach
  void create() {
    tools = new StandIns(directory);
    lists("squeue");
    tools.fails("sacct", "sacct: error: Invalid field requested: \"StdOut\"");
    control = SlurmControl.of(tools.host());
  }

  private void lists(String program, String... rows) {
    tools.prints(
        program,
        Stream.concat(Stream.of("JobID" + "|".repeat(13)), Stream.of(rows))
            .map(row -> (row + "|").replace('|', '\u001f'))
            .toArray(String[]::new));
  }

  private static String ended(String id, String raw, String out, String err) {
    return String.join("|", id, raw, "5|COMPLETED|0|0|ann|n1|0:01|None|/w", out, err, "job");
  }

  private List<LogFile> logs(String id) {
    return control.logs(JobId.of("slurm", id));
  }

  @Test
  void aForgottenPartsLogsAreFoundIfTheirNamesHaveTheArraysId() {
    String array = "40,42/7,2004-2005/1000";
    lists("squeue", ended("42_5", "42", "/w/run40-2%3a.out", "/w/run40-2%3a.out"));
    assertThat(logs(array))
        .map(LogFile::path)
        .containsExactly("/w/run40-7.out", "/w/run40-2004.out", "/w/run40-2005.out");

    lists("squeue", ended("42_5", "42", "/w/run-2%3a.out", "/w/run-2%3a.out"));
    assertThat(logs(array)).map(LogFile::path).containsExactly("/w/run-2005.out");
  }

  @Test
  void theDefaultLogOfATaskIsNotTheOneThatOlderVersionsName() {
    lists(
        "squeue",
        ended("42_10", "42", "/w/slurm-42.out", "/w/slurm-42.out"),
        ended("42_9", "43", "/w/slurm-43.out", "/w/e-%j"));

    assertThat(logs("42/9-10"))
        .containsExactly(
            new LogFile(OptionalInt.of(9), "/w/slurm-42_9.out", false, true),
            new LogFile(OptionalInt.of(9), "/w/e-43", true, true),
            new LogFile(OptionalInt.of(10), "/w/slurm-42_10.out", false, true));
    assertThat(logs("43")).isEqualTo(logs("42_9")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "PENDING, 0, n/a, 0:00, None, none",
    "PENDING, 1, n1, 0:00, BeginTime, none",
    "CONFIGURING, 0, n1, 3:00, None, none",
    "RUNNING, 0, n1, 0:09, Prolog, none",
    "CANCELLED, 0, n/a, 0:00, None, none",
    "CANCELLED, 1, n/a, 0:00, None, perhaps",
    "CANCELLED, 0, n1, 0:00, None, perhaps",
    "RUNNING, 0, n1, 0:59, None, perhaps",
    "RUNNING, 0, n1, 10:00, None, surely",
    "CANCELLED, 0, n1, 0:10, None, surely",
    "FAILED, 0, n1, 0:00, None, surely"
  })
  void aJobHasALogOnceItHasStarted(
      String state, String restarts, String node, String time, String reason, String has) {
    lists(
        "squeue",
        String.join(
            "|", "42|42|5", state, "0", restarts, "ann", node, time, reason, "/w|/w/o||job"));

    assertThat(logs("42").stream().map(log -> log.mustExist() ? "surely" : "perhaps"))
        .isEqualTo(has.equals("none") ? List.of() : List.of(has));
  }

  @Test
  void logsThatWereFoundAreFoundAgainWhenSlurmHasForgotten() {
    lists("squeue", ended("42", "42", "/w/%x.out", ""));
    List<LogFile> first = logs("42");
    lists("squeue");

    assertThat(logs("42")).isEqualTo(first).map(LogFile::path).containsExactly("/w/job.out");
    assertThatThrownBy(() -> logs("43")).hasMessageContaining("slurm:43 is not in");
  }

  @Test
  void anUnknownJobIsBlamedOnAccountingOnlyIfThatIsLacking() {
    lists("squeue");
    lists("sacct");
    assertThatThrownBy(() -> logs("43"))
        .hasMessageStartingWith("Slurm does not know the job slurm:43: neither the queue nor");

    tools.fails("sacct", "sacct: error: Invalid field requested: StdOut");
    assertThatThrownBy(() -> logs("43")).hasMessageContaining("24.05");

    tools.noAccounting();
    assertThatThrownBy(() -> logs("43")).hasMessageContaining("the cluster has no accounting");
  }

  @Test
  void theLogOfAForgottenTaskIsNamedLikeThoseOfTheOthers() {
    lists(
        "squeue",
        ended("42_1", "42", "/w/slurm-42.out", "/w/slurm-42.out"),
        ended("50_1", "50", "/w/by-any-job-%a", ""));

    assertThat(logs("42/0-1"))
        .map(LogFile::path)
        .containsExactly("/w/slurm-42_0.out", "/w/slurm-42_1.out");
    assertThat(logs("50/0-1")).map(LogFile::path).containsExactly("/w/by-any-job-1");
  }

  @Test
  void whatIsNoAnswerIsNoEmptyLog() {
    lists("squeue", ended("42_1", "42", "", ""));
    tools.prints("sacct", "Service is under maintenance");
    assertThatThrownBy(() -> logs("42/0-1")).hasMessageContaining("under maintenance");

    tools.noAccounting();
    tools.stub("squeue", "");
    assertThatThrownBy(() -> logs("43"))
        .isInstanceOf(SchedulerException.class)
        .hasMessage("squeue gave no whole list");
  }

  @Test
  void theLogOfAnOlderJobOfTheSameNumberIsNotRead() {
    lists("sacct", "42|42|1500000000|COMPLETED|0:0|ann|n1|00:00:01|None|/w|/w/o||old");
    assertThat(logs("42")).map(LogFile::path).containsExactly("/w/o");

    tools.prints("sbatch", "42");
    tools.client().submit(JobSpec.builder("job").step(Step.of("true")).build());

    assertThatThrownBy(() -> logs("42")).hasMessageContaining("does not know the job");
  }
}
