package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import dev.jobwright.core.run.WorkflowStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * What every {@link Scheduler} must do. All jobs that end by themselves are submitted at the start,
 * so that the waits for them overlap. Only states and logs are looked at, since a scheduler need
 * not share its files.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
public abstract class SchedulerContract {
  public static final Duration PATIENCE = Duration.ofMinutes(6);

  private static final String AWKWARD = " it's \"quoted\", $HOME %j \\ é ";

  private Scheduler scheduler;
  private SubmittedJob overTime;
  private SubmittedJob success;
  private SubmittedJob exitThree;
  private SubmittedJob killed;
  private SubmittedJob crashed;
  private SubmittedJob array;
  private SubmittedWorkflow diamond;
  private SubmittedWorkflow rows;
  private SubmittedWorkflow calm;

  /** A client with no memory of earlier ones, as another process would have. */
  protected abstract Scheduler newClient();

  /** Submits the job so that it stays in the queue for as long as the tests run. */
  protected abstract SubmittedJob submitToWait(Scheduler client, JobSpec job);

  /** A job of one shell step, with whatever the scheduler needs every job to say. */
  protected JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }

  /** Not a BeforeAll, so that each test is reported as skipped if the scheduler is missing. */
  @BeforeEach
  void submitAllOnce() {
    if (scheduler != null) {
      return;
    }
    scheduler = newClient();
    overTime =
        scheduler.submit(job("over-time", "sleep 600").timeLimit(Duration.ofSeconds(2)).build());
    success =
        scheduler.submit(
            job("success", "printf '[%s]\\n' \"$TEXT\"; echo complaint >&2")
                .env("TEXT", AWKWARD)
                .stdout(Word.text("new logs/top5%/").append(Word.jobId()).append(".out"))
                .stderr(Word.text("new logs/").append(Word.jobId()).append(".err"))
                .build());
    exitThree = scheduler.submit(job("exit-three", "echo before; exit 3").build());
    killed = scheduler.submit(job("killed", "kill -KILL $$").build());
    crashed =
        scheduler.submit(
            job("crashed", "ulimit -c 0; sh -c 'kill -SEGV $$'; echo survived").build());
    array =
        scheduler.submit(
            job("array", "echo \"task $INDEX\"; [ \"$INDEX\" != 3 ] || exit 7")
                .env("INDEX", Word.arrayIndex())
                .array(ArraySpec.range(1, 5, 2))
                .build());
    diamond =
        scheduler.submit(
            Workflow.builder("diamond")
                .job(job("join", "echo join").build(), "left", "right")
                .job(job("top", "echo top").build())
                .job(job("left", "exit 4").build(), "top")
                .job(job("right", "echo right").build(), "top")
                .job(job("last", "echo last").build(), "join")
                .job(job("aside", "echo aside").build(), "right")
                .build());
    rows =
        scheduler.submit(
            Workflow.builder("rows")
                .job(tasks("first", "case $INDEX in 1) sleep 600;; 3) exit 7;; esac"))
                .job(tasks("second", "echo \"second $INDEX\""), After.success("first").each())
                .job(tasks("mend", "echo \"mend $INDEX\""), After.failure("first").each())
                .job(job("bad", "exit 4").build())
                .job(job("merge", "true").build(), "second", "bad")
                .job(job("alert", "true").build(), After.failure("merge"))
                .job(job("tidy", "echo tidy").build(), After.any("merge"))
                .build());
    calm =
        scheduler.submit(
            Workflow.builder("calm")
                .job(job("work", "true").build())
                .job(job("recover", "true").build(), After.failure("work"))
                .job(job("page", "true").build(), After.failure("recover"))
                .job(job("tidy", "true").build(), After.any("recover"))
                .build());
  }

  private JobSpec tasks(String name, String shell) {
    return job(name, shell).env("INDEX", Word.arrayIndex()).array(ArraySpec.range(1, 5, 2)).build();
  }

  @Test
  void succeedsAndKeepsBothLogsInFoldersThatDidNotExist() throws Exception {
    JobStatus end = success.await(PATIENCE);

    assertThat(end.state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(end.exitCode()).hasValue(0);
    assertThat(end.signal()).isEmpty();
    assertThat(success.stdout()).isEqualTo("[" + AWKWARD + "]\n");
    assertThat(success.stderr()).isEqualTo("complaint\n");
  }

  @Test
  void reportsAnExitCodeThroughAFutureAndKeepsAnUnnamedLog() throws Exception {
    JobStatus end = exitThree.future().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);

    assertThat(end.state()).isEqualTo(JobState.FAILED);
    assertThat(end.exitCode()).hasValue(3);
    assertThat(end.signal()).isEmpty();
    assertThat(exitThree.stdout()).isEqualTo("before\n");
  }

  @Test
  void reportsTheSignalThatKilledTheScript() throws Exception {
    JobStatus end = killed.await(PATIENCE);

    assertThat(end.state()).isEqualTo(JobState.FAILED);
    assertThat(end.signal()).hasValue(9);
  }

  @Test
  void reportsTheSignalThatKilledAProgram() throws Exception {
    JobStatus end = crashed.await(PATIENCE);

    assertThat(end.state()).isEqualTo(JobState.FAILED);
    assertThat(end.signal()).hasValue(11);
    assertThat(crashed.stdout()).doesNotContain("survived\n");
  }

  @Test
  void anArrayFailsWithItsOneFailingTask() throws Exception {
    JobStatus end = array.await(PATIENCE);

    assertThat(end.state()).isEqualTo(JobState.FAILED);
    assertThat(end.tasks().keySet()).containsExactly(1, 3, 5);
    assertThat(end.tasks().values())
        .extracting(JobStatus::state, task -> task.exitCode().orElseThrow())
        .containsExactly(
            tuple(JobState.SUCCEEDED, 0), tuple(JobState.FAILED, 7), tuple(JobState.SUCCEEDED, 0));
    assertThat(array.stdout()).isEqualTo("task 1\ntask 3\ntask 5\n");
    SubmittedJob task = scheduler.job(end.tasks().get(5).id());
    assertThat(task.status().succeeded()).isTrue();
    assertThat(task.stdout()).isEqualTo("task 5\n");
  }

  @Test
  void aFailingBranchStopsItsChildrenAndLeavesNothingPending() throws Exception {
    Map<String, JobStatus> end = diamond.await(PATIENCE).jobs();

    assertThat(end.entrySet())
        .extracting(Map.Entry::getKey, job -> job.getValue().state())
        .containsExactly(
            tuple("join", JobState.SKIPPED),
            tuple("top", JobState.SUCCEEDED),
            tuple("left", JobState.FAILED),
            tuple("right", JobState.SUCCEEDED),
            tuple("last", JobState.SKIPPED),
            tuple("aside", JobState.SUCCEEDED));
    assertThat(end.get("left").exitCode()).hasValue(4);
    assertThat(diamond.job("aside").stdout()).isEqualTo("aside\n");
  }

  /** Task 1 of the first job runs until it is cancelled, and task 3 fails. */
  @Test
  void aTaskWaitsOnlyForItsOwnRowAndACleanUpForEverything() throws Exception {
    try {
      JobId lastRow = rows.job("second").status().tasks().get(5).id();
      assertThat(newClient().job(lastRow).await(PATIENCE).succeeded()).isTrue();
      assertThat(scheduler.stdout(lastRow)).isEqualTo("second 5\n");
      assertThat(rows.job("bad").await(PATIENCE).exitCode()).hasValue(4);
      assertThat(rows.job("tidy").status().state()).isEqualTo(JobState.PENDING);
    } finally {
      scheduler.cancel(List.of(rows.job("first").status().tasks().get(1).id()));
    }

    WorkflowStatus end = rows.await(PATIENCE);

    assertThat(end.jobs().get("first").tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.CANCELLED, JobState.FAILED, JobState.SUCCEEDED);
    assertThat(end.jobs().get("second").tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SKIPPED, JobState.SKIPPED, JobState.SUCCEEDED);
    assertThat(rows.job("mend").stdout()).isEqualTo("mend 1\nmend 3\n");
    assertThat(end.jobs().get("merge").state()).isEqualTo(JobState.SKIPPED);
    assertThat(end.jobs().get("alert").state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(rows.job("tidy").stdout()).isEqualTo("tidy\n");
    assertThat(end.succeeded()).isFalse();
  }

  @Test
  void failureHandlersThatAreNotNeededAreSkippedAndTheWorkflowSucceeds() throws Exception {
    WorkflowStatus end = calm.await(PATIENCE);

    assertThat(end.jobs().values())
        .extracting(JobStatus::state)
        .containsExactly(
            JobState.SUCCEEDED, JobState.SKIPPED, JobState.SKIPPED, JobState.SUCCEEDED);
    assertThat(end.succeeded()).isTrue();
  }

  @Test
  void aCleanUpWaitsForWhatRunsBeforeACancelledJob() throws Exception {
    SubmittedWorkflow chain =
        scheduler.submit(
            Workflow.builder("chain")
                .job(job("first", "sleep 600").build())
                .job(job("second", "true").build(), "first")
                .job(job("tidy", "true").build(), After.any("second"))
                .build());
    try {
      chain.job("second").cancel();
      // By the end of a later job, the scheduler has had its turn to start the clean-up.
      scheduler.submit(job("later", "sleep 2").build()).await(PATIENCE);
      assertThat(chain.job("tidy").status().state()).isEqualTo(JobState.PENDING);
    } finally {
      chain.job("first").cancel();
    }

    assertThat(chain.job("tidy").await(PATIENCE).succeeded()).isTrue();
  }

  @Test
  void cancellingAWorkflowCancelsItsCleanUpToo() throws Exception {
    SubmittedWorkflow stopped =
        scheduler.submit(
            Workflow.builder("stopped")
                .job(tasks("first", "sleep 600"))
                .job(tasks("second", "true"), After.any("first").each())
                .job(job("tidy", "true").build(), After.any("second"))
                .build());

    stopped.cancel();

    assertThat(stopped.await(PATIENCE).jobs().values())
        .extracting(JobStatus::state)
        .containsOnly(JobState.CANCELLED);
  }

  @Test
  void aStoredIdWorksInAnotherClient() throws Exception {
    SubmittedJob stored = newClient().job(JobId.parse(exitThree.id().toString()));

    assertThat(stored.await(PATIENCE).exitCode()).hasValue(3);
    assertThat(stored.stdout()).isEqualTo("before\n");
  }

  @Test
  void aKeyFindsItsJobInAnotherClientAndRefusesOthers() throws Exception {
    JobSpec job = job("once", "echo once").build();
    SubmittedJob first = scheduler.submitOnce("order 17/a", job);

    assertThat(newClient().submitOnce("order 17/a", job).id()).isEqualTo(first.id());
    assertThat(first.await(PATIENCE).succeeded()).isTrue();
    assertThatThrownBy(() -> scheduler.submitOnce("order 17/a", job("once", "echo twice").build()))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.submitOnce("order 17/a", job("other", "true").build()))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.submitOnce(" ", job)).isInstanceOf(RefusedException.class);
    SubmittedJob another = scheduler.submitOnce("order 17/b", job);
    assertThat(another.id()).isNotEqualTo(first.id());
    another.await(PATIENCE);
  }

  @Test
  void aKeyFindsItsWorkflow() throws Exception {
    Workflow pair =
        Workflow.builder("pair")
            .job(job("second", "true").build(), "first")
            .job(job("first", "true").build())
            .build();
    SubmittedWorkflow submitted = scheduler.submitOnce("pair", pair);

    assertThat(newClient().submitOnce("pair", pair).ids())
        .containsExactlyEntriesOf(submitted.ids());
    assertThat(submitted.await(PATIENCE).succeeded()).isTrue();
  }

  @Test
  void cancelsAJobThatWaits() throws Exception {
    SubmittedJob waiting = submitToWait(scheduler, job("waiting", "echo started").build());
    assertThat(waiting.status().state()).isIn(JobState.PENDING, JobState.HELD);
    assertThatThrownBy(() -> waiting.await(Duration.ofMillis(1)))
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining(waiting.id().toString());

    newClient().cancel(List.of(waiting.id()));

    assertThat(waiting.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
    assertThat(waiting.stdout()).isEmpty();
  }

  @Test
  void cancelsAJobThatRuns() throws Exception {
    SubmittedJob running = scheduler.submit(job("running", "sleep 600").build());

    JobStatus end =
        running.await(
            PATIENCE,
            status -> {
              if (status.state() == JobState.RUNNING) {
                running.cancel();
              }
            });

    assertThat(end.state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void cancellingAJobThatHasEndedChangesNothing() throws Exception {
    success.await(PATIENCE);

    success.cancel();

    assertThat(success.status().state()).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void refusesTheIdOfAnotherScheduler() {
    assertThatThrownBy(() -> scheduler.job(JobId.parse("other:1")).await(PATIENCE))
        .isInstanceOf(RefusedException.class);
  }

  /** Last, since Slurm counts in whole minutes. */
  @Test
  @Order(Integer.MAX_VALUE)
  void stopsAJobAtItsTimeLimit() throws Exception {
    assertThat(overTime.await(PATIENCE).state()).isEqualTo(JobState.TIMED_OUT);
    Usage usage = newClient().usage(overTime.id());
    assertThat(usage.cause()).contains(FailureCause.TIME);
    assertThat(UsageContract.suggestedTime(usage).orElseThrow())
        .isGreaterThan(Duration.ofSeconds(2));
    assertThat(UsageContract.suggestedMebibytes(usage)).isEmpty();
  }
}
