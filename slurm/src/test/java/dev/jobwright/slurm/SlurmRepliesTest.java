package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The client against stand-ins for Slurm's commands, for replies that a test bed does not give at
 * will.
 */
class SlurmRepliesTest {
  private static final JobSpec JOB = JobSpec.builder("job").step(Step.of("true")).build();
  private static final String NO_ACCOUNTING =
      "echo 'Slurm accounting storage is disabled' >&2; exit 1";

  @TempDir Path directory;
  private SlurmScheduler slurm;

  @BeforeEach
  void create() throws IOException {
    Processes.assumeInstalled("bash");
    for (String program : List.of("sbatch", "squeue", "sacct", "scancel")) {
      stub(program, "");
    }
    slurm =
        SlurmScheduler.create()
            .via(
                Transport.here()
                    .through(List.of("env", "PATH=" + directory + ":" + System.getenv("PATH")))
                    .in(directory.toString()));
  }

  private void stub(String name, String code) throws IOException {
    Files.writeString(
        directory.resolve(name), "#!/bin/bash\necho \"" + name + " $*\" >>calls\n" + code + "\n");
    Files.setPosixFilePermissions(
        directory.resolve(name), PosixFilePermissions.fromString("rwx------"));
  }

  private void prints(String name, String... lines) throws IOException {
    stub(name, "cat <<'END'\n" + String.join("\n", lines) + "\nEND");
  }

  private List<String> calls(String program) {
    return Processes.read(directory.resolve("calls"))
        .lines()
        .filter(line -> line.startsWith(program))
        .toList();
  }

  private JobStatus status(String id) {
    return slurm.job(JobId.of("slurm", id)).status();
  }

  @Test
  void keepsTheClusterAndUsesItLater() throws IOException {
    prints("sbatch", "42;east");

    SubmittedJob job = slurm.submit(JOB);
    job.status();
    job.cancel();

    assertThat(job.id()).hasToString("slurm:42@east");
    assertThat(calls("s"))
        .hasSize(4)
        .elements(1, 2, 3)
        .allMatch(call -> call.contains("--clusters=east"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait", "W", "test-only", "help"})
  void anOptionUnderWhichSbatchGivesNoIdAtOnceIsRefused(String name) {
    JobSpec job =
        JOB.toBuilder()
            .with(SlurmOptions.builder().option(NativeOption.flag(name)).build())
            .build();

    assertThatThrownBy(() -> slurm.submit(job))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("slurm.options." + name);
    assertThat(directory.resolve("calls")).doesNotExist();
  }

  @Test
  void aSitesNoticeIsNoId() throws IOException {
    stub(
        "sbatch", "echo 'sbatch: 900 hours left'; echo '7 days to go' >&2; echo 42; echo '2 more'");

    SubmittedJob job = slurm.submit(JOB);

    assertThat(job.id()).hasToString("slurm:42");
    assertThat(job.warnings()).extracting(Diagnostic::message).containsExactly("7 days to go");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "echo '900 hours left' # true",
        "echo 'Socket timed out on send/recv operation' >&2; exit 1 # true",
        "echo 'Invalid job array specification' >&2; exit 1 # false"
      })
  void aSubmissionWithoutAnIdFailsAndIsNotRepeated(String sbatch, boolean uncertain)
      throws IOException {
    stub("sbatch", sbatch);

    assertThat(
            catchThrowableOfType(SubmissionException.class, () -> slurm.submit(JOB)).isUncertain())
        .isEqualTo(uncertain);
    assertThat(calls("sbatch")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "PENDING|0:0|Nodes down, drained a|b # pending (Nodes down, drained a|b)",
        "PENDING|0:0|JobHeldAdmin # held (JobHeldAdmin)",
        "PENDING|0:0|launch failed requeued held # held (launch failed requeued held)",
        "PENDING|0:0|DependencyNeverSatisfied # held (DependencyNeverSatisfied)",
        "SUSPENDED|0:0|None # running (SUSPENDED)",
        "COMPLETING|0:9|None # running",
        "COMPLETED|0:0|None # succeeded",
        "COMPLETED|0:9|None # failed, signal 9",
        "FAILED|768|NonZeroExitCode # failed, exit code 3 (NonZeroExitCode)",
        "FAILED|9|None # failed, signal 9",
        "OUT_OF_MEMORY|0:125|None # failed (OUT_OF_MEMORY)",
        "NODE_FAIL|1:0|NodeDown # failed, exit code 1 (NODE_FAIL: NodeDown)",
        "DEADLINE|0:0|None # timed-out (DEADLINE)",
        "CANCELLED by 1000|0:15|Resources # cancelled, signal 15",
        "HIBERNATING|0:0|None # unknown (HIBERNATING)"
      })
  void readsStates(String row, String summary) throws IOException {
    prints("squeue", "CLUSTER: east", "42|" + row);

    assertThat(status("42").summary()).isEqualTo(summary);
  }

  @Test
  void understandsFoldedTasksComponentsAndSteps() throws IOException {
    prints(
        "squeue",
        "42_[3-5,9%2]|PENDING|0:0|Resources",
        "50+0|COMPLETED|0:0|None",
        "50+1|FAILED|2:0|None");
    prints(
        "sacct",
        "42_1|COMPLETED|0:0",
        "60|COMPLETED|0:0",
        "60.batch|COMPLETED|0:0",
        "60.0|CANCELLED|0:10");

    assertThat(status("42").tasks().keySet()).containsExactly(1, 3, 4, 5, 9);
    assertThat(status("42_[4-5]").tasks().keySet()).containsExactly(4, 5);
    assertThat(status("42_9").state()).isEqualTo(JobState.PENDING);
    assertThat(status("50").summary()).isEqualTo("failed, exit code 2");
    assertThat(status("50+0").succeeded()).isTrue();
    assertThat(status("60.batch").succeeded()).isTrue();
    assertThat(status("60").steps())
        .map(JobStatus::toString)
        .containsExactly("slurm:60.batch succeeded", "slurm:60.0 cancelled, signal 10");
  }

  @Test
  void cancelsNoMoreThanTheIdsName() {
    slurm.cancel(Stream.of("1/0-9", "2_[3-4]", "3_7").map(id -> JobId.of("slurm", id)).toList());

    assertThat(calls("scancel")).containsExactly("scancel --quiet 1 2_3 2_4 3_7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--me", "42,43", "42_", "0", "42/9-1", "42@"})
  void refusesWhatIsNoId(String id) {
    assertThatThrownBy(() -> slurm.cancel(List.of(JobId.of("slurm", id))))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void aFailedQueryIsNeverAnEnd() throws IOException {
    stub("squeue", "exit 1");
    assertThatThrownBy(() -> status("42")).isInstanceOf(SchedulerException.class);

    prints("squeue", "42 batch job tester R 0:01");
    assertThatThrownBy(() -> status("42")).hasMessageContaining("not understood");

    stub("squeue", "");
    stub("sacct", "echo 'Connection refused' >&2; exit 1");
    assertThat(status("42").summary())
        .isEqualTo("unknown (sacct failed with status 1: Connection refused)");

    prints("squeue", "43_1|COMPLETED|0:0|None");
    assertThat(status("43").state()).isEqualTo(JobState.UNKNOWN);

    prints("sacct", "42|RUNNING|0:0");
    assertThat(status("42").isFinal()).isFalse();
  }

  @Test
  void followsTheLatestAttempt() throws IOException {
    prints("squeue", "42|PENDING|0:0|BeginTime");
    prints("sacct", "42|PREEMPTED|0:0");
    assertThat(status("42").state()).isEqualTo(JobState.PENDING);

    stub("squeue", "");
    assertThat(status("42").summary()).isEqualTo("failed (PREEMPTED)");

    prints("sacct", "42|PREEMPTED|0:0", "42|COMPLETED|0:0");
    assertThat(status("42").succeeded()).isTrue();
  }

  @Test
  void withoutAccountingAForgottenTaskIsRememberedOrLostButNeverASuccess() throws IOException {
    stub("sacct", NO_ACCOUNTING);
    prints("squeue", "42_0|FAILED|3:0|None", "42_1|RUNNING|0:0|None");
    assertThat(status("42/0-1").state()).isEqualTo(JobState.RUNNING);

    prints("squeue", "42_1|COMPLETED|0:0|None", "43_1|COMPLETED|0:0|None");

    assertThat(status("42/0-1").exitCode()).hasValue(3);
    assertThat(status("43/0-1").state()).isEqualTo(JobState.LOST);
  }

  @Test
  void refusesDependenciesThatSlurmCannotChain() {
    JobSpec either =
        JOB.toBuilder()
            .name("either")
            .with(
                SlurmOptions.builder()
                    .dependency(Dependency.parse("afterok:1?afterok:2"))
                    .cluster("east")
                    .build())
            .build();

    assertThat(
            catchThrowableOfType(
                    RefusedException.class,
                    () -> slurm.submit(Workflow.builder("w").job(JOB).job(either, "job").build()))
                .errors())
        .extracting(Diagnostic::field)
        .containsExactly("jobs[1].slurm.dependency", "jobs[1].slurm.clusters");
    assertThat(directory.resolve("calls")).doesNotExist();
  }
}
