package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.client.SlurmControl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one answer of Slurm's commands is taken to prove, and what is asked of them. */
class SlurmStatusTest {
  private static final long LONG_AGO = 1_500_000_000;

  @TempDir Path directory;
  private StandIns tools;
  private JobControl control;

  @BeforeEach
  void create() {
    tools = new StandIns(directory);
    tools.queue();
    tools.accounts();
    control = SlurmControl.of(tools.host());
  }

  private static List<JobId> ids(String... values) {
    return Stream.of(values).map(value -> JobId.of("slurm", value)).toList();
  }

  private JobStatus status(String id) {
    return Objects.requireNonNull(control.status(ids(id)).get(JobId.of("slurm", id)));
  }

  private JobState state(String id) {
    return status(id).state();
  }

  private void submitAs(String number) {
    tools.prints("sbatch", number);
    tools.client().submit(JobSpec.builder("job").step(Step.of("true")).build());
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
        "EXPEDITING|0:0|None # pending (EXPEDITING)",
        "REVOKED|0:0|None # running (REVOKED: another cluster of the federation has taken it)",
        "REQUEUE_HOLD|0:0|None # held (REQUEUE_HOLD)",
        "CANCELLED|4294967294|None # cancelled",
        "HIBERNATING|0:0|None # unknown (HIBERNATING)"
      })
  void readsStates(String row, String summary) {
    tools.queue("42|" + row);

    assertThat(status("42").summary()).isEqualTo(summary);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0:53", "4021"})
  void aLogThatCannotBeOpenedIsNoSignal(String exit) {
    tools.queue("42|FAILED|" + exit + "|JobLaunchFailure");

    assertThat(status("42").summary()).startsWith("failed (Slurm could not open its log");
  }

  @Test
  void understandsFoldedTasksComponentsAndSteps() {
    tools.queue(
        "42_[3-5,9%2]|PENDING|0:0|Resources", "50+0|COMPLETED|0:0|None", "50+1=51|FAILED|2:0|None");
    tools.accounts(
        "42_1=43|COMPLETED|0:0",
        "50+0.batch=50.batch|COMPLETED|0:0",
        "60|COMPLETED|0:0",
        "60.batch|COMPLETED|0:0",
        "60.0|CANCELLED|0:10",
        "70|CANCELLED by 7|0:0");

    assertThat(status("42").tasks().keySet()).containsExactly(1, 3, 4, 5, 9);
    assertThat(status("42_[4-5]").tasks().keySet()).containsExactly(4, 5);
    assertThat(state("42_9")).isEqualTo(JobState.PENDING);
    assertThat(status("50").summary()).isEqualTo("failed, exit code 2");
    assertThat(Stream.of("43", "50+0", "50.batch", "60.batch").map(this::state))
        .containsOnly(JobState.SUCCEEDED);
    assertThat(status("51")).hasToString("slurm:51 failed, exit code 2");
    assertThat(state("70+1")).isEqualTo(JobState.CANCELLED);
    assertThat(status("60").steps())
        .map(JobStatus::toString)
        .containsExactly("slurm:60.batch succeeded", "slurm:60.0 cancelled, signal 10");
  }

  /** Commands that exit with 0. HEAD stands for the heading. */
  static List<String> noAnswers() {
    return List.of(
        "",
        "echo 'Service is under maintenance'",
        "echo 'Service is under maintenance' >&2",
        "echo HEAD; echo 'Service is under maintenance'",
        "echo HEAD; echo 'error: slurmdbd: Getting response to message type' >&2",
        "echo HEAD; printf 4",
        "echo HEAD; printf '42|42|4000000000|COMPLETED|0:0'",
        "echo HEAD; echo '42|42|4000000000|COMPLETED|?|None|'",
        "printf JobID",
        "echo '42 batch job tester R 0:01'",
        "head -c 99 /dev/zero");
  }

  @ParameterizedTest
  @MethodSource("noAnswers")
  void whatIsNoAnswerIsNoEnd(String code) {
    String answer = code.replace("HEAD", "'" + StandIns.HEADING + "'");
    List<JobId> ids = ids("42", "42_1", "42/0-1", "42+1", "42.0", "43");
    for (List<String> broken :
        List.of(List.of("squeue"), List.of("sacct"), List.of("squeue", "sacct"))) {
      tools.queue();
      tools.accounts();
      broken.forEach(tool -> tools.stub(tool, answer));

      assertThat(control.status(ids).values())
          .extracting(JobStatus::state)
          .containsOnly(JobState.UNKNOWN);
      assertThat(state("42")).isEqualTo(JobState.UNKNOWN);
    }
    tools.noAccounting();
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);
  }

  @Test
  void aJobThatBothCommandsDenyIsLost() {
    assertThat(state("42")).isEqualTo(JobState.LOST);

    tools.fails("squeue", "slurm_load_jobs error: Invalid job id specified");
    tools.prints("sacct", "900 hours left", "CLUSTER: east", StandIns.HEADING);
    assertThat(tools.client().job(ids("42").get(0)).status().state()).isEqualTo(JobState.LOST);
  }

  @Test
  void aFailingOrLaggingAccountingLosesNoJob() {
    tools.queue("42|RUNNING|0:0|None");
    assertThat(state("42")).isEqualTo(JobState.RUNNING);
    tools.queue();

    tools.fails("sacct", "Connection refused");
    assertThat(status("42").summary())
        .isEqualTo("unknown (sacct failed with status 1: Connection refused)");

    tools.accounts("42|RUNNING|0:0");
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);

    tools.accounts();
    tools.prints("sdiag", "DBD Agent queue size: 12");
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);
    assertThat(state("77")).as("a job that was never seen").isEqualTo(JobState.LOST);

    tools.prints("sdiag", "DBD Agent queue size: 0");
    assertThat(state("42")).isEqualTo(JobState.LOST);
  }

  @Test
  void aFailingAccountingDoesNotHideTheControllersAnswer() {
    tools.fails("sacct", "Connection refused");
    tools.queue("42|COMPLETED|0:0|None");

    assertThat(state("42")).isEqualTo(JobState.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"42", "42/0-2"})
  void anArraySucceedsOnlyWhenAllItsTasksAreKnown(String id) {
    tools.queue("42_2|COMPLETED|0:0|None");
    assertThat(state(id)).isEqualTo(JobState.UNKNOWN);

    tools.fails("sacct", "Connection refused");
    assertThat(state(id)).isEqualTo(JobState.UNKNOWN);

    tools.accounts("42_0=43|COMPLETED|0:0");
    assertThat(state(id)).isEqualTo(JobState.UNKNOWN);

    tools.accounts("42_0=43|COMPLETED|0:0", "42_[0-2]|PENDING|0:0");
    assertThat(state(id)).isEqualTo(JobState.UNKNOWN);

    tools.accounts("42_0=43|COMPLETED|0:0", "42_1=44|COMPLETED|0:0", "42_2|COMPLETED|0:0");
    assertThat(state(id)).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void aTaskThatNothingListsIsCancelledOnlyIfLaterAnswersAgree() {
    tools.accounts("42_0=43|COMPLETED|0:0", "42_2|COMPLETED|0:0");

    assertThat(state("42_1")).isEqualTo(JobState.CANCELLED);
    assertThat(control.restsOnAbsence(status("42_1"))).isTrue();

    control.cancel(ids("42_1"));
    assertThat(control.restsOnAbsence(status("42_1"))).isFalse();
  }

  @Test
  void aHeterogeneousJobDoesNotSucceedByOneComponent() {
    tools.queue("50+0|COMPLETED|0:0|None");

    assertThat(state("50")).isNotEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void withoutAccountingAForgottenTaskIsRememberedOrLostButNeverASuccess() {
    tools.noAccounting();
    tools.queue("42_0=50|FAILED|3:0|None", "42_1|RUNNING|0:0|None", "44_0=51|RUNNING|0:0|None");
    assertThat(Stream.of("42/0-1", "44").map(this::state)).containsOnly(JobState.RUNNING);

    tools.queue(
        "42_1|COMPLETED|0:0|None",
        "43_1|COMPLETED|0:0|None",
        "44_1|COMPLETED|0:0|None",
        "45_0|COMPLETED|0:0|None",
        "46_0=52|COMPLETED|0:0|None");

    assertThat(status("42/0-1").exitCode()).hasValue(3);
    assertThat(Stream.of("43/0-1", "44", "46").map(this::state)).containsOnly(JobState.LOST);
    assertThat(state("45")).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void aTimeOutIsFinalOnlyIfTheQueueHasNoLaterAttempt() {
    tools.accounts("42|TIMEOUT|0:0");
    tools.stub("squeue", "");
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);

    tools.queue();
    assertThat(state("42")).isEqualTo(JobState.TIMED_OUT);

    tools.queue("42|PENDING|0:0|BeginTime");
    assertThat(state("42")).isEqualTo(JobState.PENDING);
  }

  @Test
  void followsTheLatestAttempt() {
    tools.accounts("42|PREEMPTED|0:0");
    tools.stub("squeue", "");
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);

    tools.queue();
    assertThat(status("42").summary()).isEqualTo("failed (PREEMPTED, and not requeued)");
    assertThat(control.restsOnAbsence(status("42"))).isTrue();

    tools.queue("42|PENDING|0:0|BeginTime");
    assertThat(state("42")).isEqualTo(JobState.PENDING);

    tools.queue();
    tools.accounts("42@" + LONG_AGO + "|FAILED|3:0");
    assertThat(state("42")).isEqualTo(JobState.UNKNOWN);

    tools.accounts("42|COMPLETED|0:0", "42@" + LONG_AGO + "|FAILED|3:0");
    assertThat(state("42")).isEqualTo(JobState.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"42", "42_0=43", "40_1=42", "42+1=43"})
  void anOlderJobOfTheSameNumberIsNotTheOneThatWasQueued(String older) {
    submitAs("42");
    tools.accounts(older + "@" + LONG_AGO + "|COMPLETED|0:0");

    assertThat(state("42")).isEqualTo(JobState.LOST);
    // Another process knows of the job only from the run's record.
    assertThat(SlurmControl.of(tools.host("OTHER=1")).status(ids("42")).values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.LOST);
  }

  @Test
  void anOlderJobLendsNoTasksAndNoSteps() {
    tools.queue("42|COMPLETED|0:0|None");
    tools.accounts(
        "42@" + LONG_AGO + "|FAILED|1:0",
        "42.0@" + LONG_AGO + "|FAILED|1:0",
        "50_0=51@" + LONG_AGO + "|FAILED|1:0",
        "50|COMPLETED|0:0");

    assertThat(Stream.of("42", "50").map(this::status))
        .allMatch(end -> end.succeeded() && end.steps().isEmpty() && end.tasks().isEmpty());
  }

  @Test
  void aRevokedJobIsFollowedInItsFederation() {
    tools.stub(
        "squeue",
        "echo '"
            + StandIns.HEADING
            + "'; [[ $* != *--federation* ]] || echo '42|42|5|FAILED|3:0|None|'\n"
            + "echo '42|42|5|REVOKED|0:0|None|'");

    assertThat(status("42").summary()).isEqualTo("failed, exit code 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "slurm_load_jobs error: Unable to contact slurm controller (connect failure) # true",
        "slurm_load_jobs error: Socket timed out on send/recv operation # true",
        "squeue: error: Problem talking to database # true",
        "squeue: error: Invalid job format specification: JobArrayID # false",
        "slurm_load_jobs error: Access/permission denied # false"
      })
  void saysWhetherARetryCanHelp(String error, boolean retryable) {
    tools.fails("squeue", error);

    assertThatThrownBy(() -> status("42"))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isEqualTo(retryable));
  }

  @Test
  void aMissingSqueueEndsAWait() {
    tools.stub("squeue", "exec no-such-program");

    assertThatThrownBy(() -> tools.client().job(ids("42").get(0)).await(Duration.ofMinutes(4)))
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining("squeue was not found");
  }

  @Test
  void anAccountingThatWillNeverAnswerFailsOnlyTheJobsThatNeedIt() {
    tools.fails("sacct", "sacct: error: Access/permission denied");
    tools.queue("42|COMPLETED|0:0|None");

    assertThat(state("42")).isEqualTo(JobState.SUCCEEDED);
    assertThatThrownBy(() -> status("43"))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse());
  }

  @Test
  void accountingIsAskedAboutTheSameClusterAsTheController() {
    SlurmControl.of(tools.host("SLURM_CLUSTERS=east")).status(ids("42", "43@west"));

    assertThat(tools.calls("sacct"))
        .map(call -> call.replaceAll(" --parsable.*", ""))
        .containsExactly("sacct --clusters=east", "sacct --clusters=west");
  }

  @Test
  void aSqueueWithoutMeIsGivenTheUser() {
    tools.stub(
        "squeue",
        "[[ $* != *--me* ]] || { echo \"squeue: unrecognized option '--me'\" >&2; exit 1; }\n"
            + "echo '"
            + StandIns.HEADING
            + "'");
    tools.accounts("42|COMPLETED|0:0", "43|COMPLETED|0:0");

    assertThat(control.status(ids("42", "43")).values()).allMatch(JobStatus::succeeded);
    assertThat(tools.calls("squeue").get(1)).matches("squeue --user=\\d+ .*");
  }

  @Test
  void accountingIsAskedAboutAnArrayOnlyWhenATaskHasEnded() {
    tools.queue("42_0=43|COMPLETED|0:0|None", "42_[1-2]|PENDING|0:0|JobArrayTaskLimit");
    tools.accounts("42_0=43|COMPLETED|0:0", "42_0.batch=43.batch|COMPLETED|0:0");
    JobStatus first = status("42/0-2");
    tools.queue("42_[1-2]|PENDING|0:0|JobArrayTaskLimit");

    assertThat(first.summary())
        .isEqualTo("running (2 pending, 1 succeeded; task 1: JobArrayTaskLimit)");
    assertThat(status("42/0-2")).isEqualTo(first);
    assertThat(tools.calls("sacct")).hasSize(1);
  }

  @Test
  void aHundredThousandJobsTakeOneSqueueAndShortCommandLines() {
    String heading = "echo '" + StandIns.HEADING + "'\n";
    tools.stub("squeue", heading + "seq 10050000 10099999 | sed 's/.*/&|&|5|PENDING|0:0|None|/'");
    tools.stub(
        "sacct", heading + "echo \"${3#*=}\" | tr , '\\n' | sed 's/.*/&|&|5|COMPLETED|0:0|/'");
    List<JobId> ids =
        IntStream.range(10_000_000, 10_100_000).mapToObj(n -> JobId.of("slurm", "" + n)).toList();

    Map<JobId, JobStatus> statuses = control.status(ids);
    control.cancel(ids);

    assertThat(statuses.values().stream().filter(JobStatus::succeeded).count()).isEqualTo(50_000);
    assertThat(statuses.values().stream().filter(JobStatus::isFinal).count()).isEqualTo(50_000);
    assertThat(tools.calls("squeue")).singleElement().asString().contains("--me");
    assertThat(tools.calls("s")).map(String::length).hasSize(16).allMatch(size -> size < 120_000);
  }

  @Test
  void cancelsNoMoreThanTheIdsNameAndChildrenFirst() {
    control.cancel(ids("9/0-9", "10_[3-4]", "11_7", "12.0"));

    assertThat(tools.calls("scancel"))
        .containsExactly("scancel --quiet --ctld 11_7 10_3 10_4 9", "scancel --quiet --ctld 12.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--me", "42,43", "42_", "0", "42/9-1", "42@", "4294967338"})
  void refusesWhatIsNoId(String id) {
    assertThatThrownBy(() -> control.cancel(ids(id))).isInstanceOf(RefusedException.class);
  }
}
