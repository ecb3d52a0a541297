package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.PATIENCE;
import static dev.jobwright.condor.Pool.awaitState;
import static dev.jobwright.condor.Pool.held;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is particular to HTCondor. The suite that all schedulers share is in the sdk module. */
class CondorSchedulerIT {
  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.scheduler();

  @Test
  void theProbeTellsOfAnOldVersion() {
    Pool old = new Pool();
    assertThat(old.scheduler().probe().versions()).containsKey("htcondor");
    old.intercept("condor_version", "echo '$CondorVersion: 10.1.1 2022-11-10 BuildID: 612938 $'");

    assertThat(LeastVersions.check(old.scheduler().probe()))
        .singleElement()
        .asString()
        .contains("HTCondor 10.1.1", "10.8");
  }

  @Test
  void aHeldJobIsReportedWithItsReasonAndFollowedThroughItsRelease() throws Exception {
    SubmittedJob job =
        scheduler.submit(
            shell("held", "until [ -e go ]; do sleep 0.2; done; echo released").build());
    awaitState(job, JobState.RUNNING);
    bed.run("condor_hold", job.id().value()).succeeded();
    // condor_hold drops a reason that has a quote, which those of the starter do.
    String reason = "over \"memory\", a|b\tc é";
    bed.run("condor_qedit", job.id().value(), "HoldReason", ClassAdExpr.text(reason).toString())
        .succeeded();

    assertThat(job.status().state()).isEqualTo(JobState.HELD);
    assertThat(job.status().reason().orElseThrow()).startsWith(reason).endsWith("hold code 1");
    List<JobState> seen = new CopyOnWriteArrayList<>();
    CompletableFuture<?> end = scheduler.watch(List.of(job.id()), now -> seen.add(now.state()));
    TestBed.await("the hold to be seen", () -> seen.contains(JobState.HELD));
    assertThat(end).isNotDone();

    bed.write("go", "");
    bed.run("condor_release", job.id().value()).succeeded();
    end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(seen).endsWith(JobState.SUCCEEDED);
    assertThat(job.status().reason()).isEmpty();
    assertThat(job.stdout()).isEqualTo("released\n");
  }

  @Test
  void aHoldForTimeIsAnEndOnlyIfAPolicyRemovesTheJob() throws Exception {
    CondorOptions limited = CondorOptions.builder().command("allowed_job_duration", "1").build();
    CondorOptions removed =
        limited.toBuilder().removeWhen(ClassAdExpr.parse("JobStatus == 5")).build();
    SubmittedJob kept = scheduler.submit(shell("kept", "sleep 600").with(limited).build());
    SubmittedJob ended = scheduler.submit(shell("ended", "sleep 600").with(removed).build());

    assertThat(ended.await(PATIENCE).state()).isEqualTo(JobState.TIMED_OUT);
    TestBed.await(
        "the job to leave", () -> ended.status().nativeState().orElseThrow().equals("Removed"));
    assertThat(ended.status().state()).isEqualTo(JobState.TIMED_OUT);
    awaitState(kept, JobState.HELD);
    assertThat(kept.status().reason().orElseThrow()).contains("duration", "hold code 46");
    kept.cancel();
    assertThat(kept.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aFailedQueryIsNeverAnEnd() throws Exception {
    SubmittedJob job = scheduler.submit(held("outage").build());
    List<JobState> seen = new CopyOnWriteArrayList<>();
    CompletableFuture<Map<JobId, JobStatus>> end;
    bed.runAsRoot("condor_off", "-daemon", "schedd").succeeded();
    try {
      TestBed.await("the schedd to stop", () -> bed.run("condor_q").status() != 0);
      assertThatThrownBy(job::status)
          .isInstanceOf(SchedulerException.class)
          .hasMessageContaining("condor_q");
      assertThatThrownBy(job::cancel).isInstanceOf(SchedulerException.class);
      end = scheduler.watch(List.of(job.id()), now -> seen.add(now.state()));
      TestBed.await("the outage to be seen", () -> seen.contains(JobState.UNKNOWN));
      assertThat(end).isNotDone();
    } finally {
      bed.runAsRoot("condor_on", "-daemon", "schedd").succeeded();
      TestBed.await("the schedd to answer", () -> bed.run("condor_q").status() == 0);
    }
    bed.run("condor_release", job.id().value()).succeeded();
    assertThat(end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).values())
        .allMatch(JobStatus::succeeded);
  }

  @Test
  void theStatusOfAThousandJobsTakesAFewCommands() {
    bed.write("one.sub", "executable = /bin/true\nhold = true\nqueue 10\n");
    List<JobId> ids = new ArrayList<>();
    for (String line :
        bed.run("bash", "-ec", "for _ in {1..100}; do condor_submit -terse one.sub; done")
            .succeeded()
            .lines()
            .toList()) {
      IntStream.range(0, 10)
          .forEach(proc -> ids.add(JobId.of("condor", line.replaceAll("\\..*", "." + proc))));
    }
    try {
      scheduler.cancel(ids.subList(0, 300));
      for (String command : List.of("condor_q", "condor_history")) {
        pool.intercept(command, "echo >>calls; real \"$@\"");
      }

      Map<JobId, JobStatus> statuses = scheduler.status(ids);

      assertThat(bed.read("calls").lines().count()).isBetween(1L, 6L);
      assertThat(statuses.keySet()).containsExactlyElementsOf(ids);
      assertThat(
              statuses.values().stream()
                  .collect(Collectors.groupingBy(JobStatus::state, Collectors.counting())))
          .isEqualTo(Map.of(JobState.CANCELLED, 300L, JobState.HELD, 700L));
    } finally {
      scheduler.cancel(ids);
    }
  }

  @Test
  void aThrottledArrayKeepsItsIndicesAndItsLogsForAnotherScheduler() throws Exception {
    JobSpec array =
        JobSpec.builder("sweep")
            .array(ArraySpec.parse("3,10,20%1"))
            .stdout(Word.text("deep er/logs/").append(Word.arrayIndex()).append(".out"))
            .stderr(Word.text("errors/").append(Word.arrayIndex()).append(".err"))
            .step(
                Step.builder("sh")
                    .args("-c", "echo out $0; echo err $0 >&2; [ $0 != 10 ]")
                    .arg(Word.arrayIndex())
                    .build())
            .build();
    SubmittedJob submitted = scheduler.submit(array);
    SubmittedJob job = pool.overSsh().job(JobId.parse(submitted.id().toString()));

    JobStatus end = job.await(PATIENCE);

    assertThat(submitted.warnings()).isEmpty();
    assertThat(end.tasks().entrySet())
        .extracting(task -> task.getKey() + " " + task.getValue().summary())
        .containsExactly("3 succeeded", "10 failed, exit code 1", "20 succeeded");
    assertThat(job.stdout()).isEqualTo("out 3\nout 10\nout 20\n");
    assertThat(scheduler.stderr(Objects.requireNonNull(end.tasks().get(10)).id()))
        .isEqualTo("err 10\n");
  }

  @Test
  void cancellingAThrottledArrayEndsTheTasksThatWereNeverQueued() throws Exception {
    SubmittedJob job = scheduler.submit(held("later").array(ArraySpec.parse("0-4%1")).build());
    awaitState(job, JobState.HELD);
    assertThat(job.status().reason().orElseThrow()).startsWith("4 pending, 1 held");

    job.cancel();

    assertThat(job.await(PATIENCE).tasks().values())
        .hasSize(5)
        .allMatch(task -> task.state() == JobState.CANCELLED);
    job.cancel();
  }

  @Test
  void followsEveryClusterOfAFileWithSeveralQueueStatements() throws Exception {
    CondorOptions options =
        CondorOptions.builder()
            .command("executable", "/bin/true")
            .command(NativeCommand.queue(""))
            .command("executable", "/bin/false")
            .command(NativeCommand.queue(""))
            .build();

    JobStatus end = scheduler.submit(JobSpec.builder("two").with(options).build()).await(PATIENCE);

    assertThat(end.steps())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SUCCEEDED, JobState.FAILED);
    assertThat(end.state()).isEqualTo(JobState.FAILED);
  }

  @Test
  void aSubmissionWhoseReplyIsLostIsFoundAndNotRepeated() throws Exception {
    pool.intercept("condor_submit", "echo >>calls; real \"$@\" >/dev/null; kill -KILL $$");
    SubmittedJob job = scheduler.submit(held("unheard").build());

    assertThat(bed.read("calls")).hasLineCount(1);
    assertThat(bed.run("condor_q", job.id().value(), "-af", "JobBatchName").succeeded())
        .isEqualTo("unheard\n");
    assertThatThrownBy(() -> job.await(Duration.ofSeconds(1))).isInstanceOf(TimeoutException.class);
    job.cancel();

    pool.intercept("condor_submit", "kill -KILL $$");
    SubmissionException lost =
        catchThrowableOfType(
            SubmissionException.class, () -> scheduler.submit(held("never").build()));
    assertThat(lost.isUncertain()).isTrue();
    assertThat(lost).hasMessageContaining(".jobwright/never-");
  }

  @Test
  void theDryRunObjectsToWhatASubmissionWouldAndLeavesNothing() {
    JobSpec absent = JobSpec.builder("absent").step(Step.of("./no-such-program")).build();
    JobSpec odd =
        shell("odd", "true").with(CondorOptions.builder().command("unread", "1").build()).build();

    assertThat(scheduler.dryRun(shell("dry", "true").stdout("logs/dry.out").build())).isEmpty();
    assertThat(scheduler.dryRun(odd))
        .noneMatch(Diagnostic::isError)
        .anyMatch(one -> one.message().contains("was unused"));
    assertThat(scheduler.dryRun(absent))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .satisfies(error -> assertThat(error.message()).contains("no-such-program"));
    assertThat(bed.directory()).isEmptyDirectory();
    assertThat(bed.run("condor_q", "-af", "JobBatchName").succeeded()).doesNotContain("dry", "odd");

    SubmissionException refused =
        catchThrowableOfType(SubmissionException.class, () -> scheduler.submit(absent));
    assertThat(refused).hasMessageContaining("no-such-program");
    assertThat(refused.isUncertain()).isFalse();
  }

  @Test
  void aFileThatQueuesNothingIsNoLostReply() {
    CondorOptions none = CondorOptions.builder().command(NativeCommand.queue("0")).build();

    assertThatThrownBy(() -> scheduler.submit(shell("none", "true").with(none).build()))
        .isInstanceOfSatisfying(
            SubmissionException.class, failure -> assertThat(failure.isUncertain()).isFalse())
        .hasMessageContaining("make no job");
  }

  @Test
  void aTaskBehindAThrottleIsCancelledOnlyWithItsCluster() throws Exception {
    SubmittedJob job =
        scheduler.submit(shell("slow", "sleep 600").array(ArraySpec.parse("0-5%1")).build());

    assertThatThrownBy(() -> scheduler.cancel(List.of(JobId.parse(job.id() + ".4"))))
        .hasMessageContaining("only with its cluster");
    job.cancel();
    assertThat(job.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }
}
