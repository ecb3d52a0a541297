package dev.jobwright.slurm;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Submissions through a site's wrapper around the real sbatch, compared with the real queue. */
class SlurmSubmissionIT {
  private static final String REAL = "/usr/bin/sbatch \"$@\"";
  private static final JobSpec WAITING =
      job("waiting").with(SlurmOptions.builder().option(NativeOption.flag("hold")).build()).build();

  private final TestBed bed = TestBed.open();
  private Transport host;
  private SlurmScheduler slurm;

  @BeforeEach
  void connect() {
    Transport login = BedHosts.loginNode(bed).in(bed.directory().toString());
    String path = "PATH=" + bed.directory() + ":/usr/bin:/bin";
    host = login.through(Copies.plusAll(login.prefix(), List.of("env", path)));
    slurm = SlurmScheduler.create().via(host);
  }

  @AfterEach
  void cancel() {
    bed.run("", Copies.plusAll(List.of("scancel", "--quiet"), queue()));
  }

  private static JobSpec.Builder job(String name) {
    return JobSpec.builder(name).step(Step.of("true"));
  }

  private static Workflow chain(JobSpec first, int length) {
    Workflow.Builder chain = Workflow.builder("chain").job(first);
    for (int i = 1; i < length; i++) {
      chain.job(job("j" + i).build(), i == 1 ? first.name() : "j" + (i - 1));
    }
    return chain.build();
  }

  private void wrapSbatch(String code) {
    bed.write("sbatch", "#!/bin/bash\n" + code + "\n");
  }

  /** The numbers of the jobs from this test's directory. */
  private List<String> queue() {
    return bed.run("squeue", "-h", "-t", "all", "-o", "%F %Z")
        .succeeded()
        .lines()
        .filter(line -> line.endsWith(" " + bed.directory()))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  private void assertQueueHas(Map<String, JobId> ids) {
    assertThat(queue())
        .containsExactlyInAnyOrderElementsOf(ids.values().stream().map(JobId::value).toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        REAL + "; exit 1",
        REAL + " >/dev/null",
        REAL + " >/dev/null; kill -KILL $$",
        REAL + " >/dev/null; kill -SEGV $$",
        REAL + " >/dev/null; echo 'sbatch: error: the billing hook failed' >&2; exit 1",
        REAL + " | head -c 1",
        REAL + "; echo 'Remaining core hours:'; echo 4000",
        "echo 4000; " + REAL,
        "echo \"Your job is $(" + REAL + ").\"",
        "echo \"Your job is $(" + REAL + "). Core hours left:\"; echo 4000"
      })
  void aJobThatIsQueuedIsReportedWithItsOwnId(String wrapper) {
    wrapSbatch(wrapper);

    SubmittedJob job = slurm.submit(WAITING);

    assertThat(queue()).containsExactly(job.id().value());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "echo 'Service is under maintenance'"})
  void aWrapperThatRefusesIsBelievedOnlyAfterALookInTheQueue(String brokenSqueue) {
    wrapSbatch("echo 'No hours left' >&2; exit 1");

    SubmissionException refused =
        catchThrowableOfType(SubmissionException.class, () -> slurm.submit(WAITING));
    bed.write("squeue", "#!/bin/sh\n" + brokenSqueue);
    SubmissionException unchecked =
        catchThrowableOfType(SubmissionException.class, () -> slurm.submit(WAITING));
    bed.run("rm", "squeue").succeeded();

    assertThat(refused).hasMessageContainingAll("was not queued", "No hours left");
    assertThat(refused.isUncertain()).isFalse();
    assertThat(unchecked).hasMessageContainingAll("not known whether", "list --runs");
    assertThat(unchecked.isUncertain()).isTrue();
    assertThat(unchecked.isRetryable()).isFalse();
  }

  @Test
  void theTimeoutIsForEachCommand() {
    wrapSbatch("sleep 0.5; exec " + REAL);

    SubmittedWorkflow submitted =
        slurm.via(host.withTimeout(Duration.ofSeconds(8))).submit(chain(WAITING, 20));

    assertThat(submitted.ids()).hasSize(20);
    assertQueueHas(submitted.ids());
  }

  @Test
  void noParentStartsBeforeItsChildrenAreQueued() throws Exception {
    wrapSbatch("sleep 1; squeue -h -t all -o '%T %r %Z' | grep -F \"$PWD\" >>seen; exec " + REAL);
    SlurmOptions twoParts =
        SlurmOptions.builder()
            .component(SlurmComponent.of(Resources.builder().tasks(1).build()))
            .build();
    Workflow workflow =
        Workflow.builder("roots")
            .job(job("plain").build())
            .job(job("array").array(ArraySpec.range(0, 1)).build())
            .job(job("parts").tasks(1).with(twoParts).build())
            .job(job("child").build(), "plain", "array", "parts")
            .build();

    assertThat(slurm.submit(workflow).await(PATIENCE).succeeded()).isTrue();
    assertThat(bed.read("seen").lines()).hasSize(7).allMatch(line -> line.startsWith("PENDING"));
  }

  @Test
  void aHoldThatTheUserAskedForStays() {
    SubmittedWorkflow submitted = slurm.submit(chain(WAITING, 2));

    assertThat(submitted.job("waiting").status().state()).isEqualTo(JobState.HELD);
  }

  @Test
  void aKeyQueuesTheRestOfARunThatBrokeOff() throws Exception {
    Workflow chain = chain(job("first").build(), 4);
    wrapSbatch("[[ $* != *-j2.sbatch ]] || { echo 'Too many jobs' >&2; exit 1; }; exec " + REAL);

    SubmissionException failure =
        catchThrowableOfType(SubmissionException.class, () -> slurm.submitOnce("order 7", chain));
    assertThat(failure.queued()).containsOnlyKeys("first", "j1");
    assertThat(failure.isRetryable()).isTrue();
    assertQueueHas(failure.queued());
    wrapSbatch("exec " + REAL);
    SubmittedWorkflow whole = slurm.submitOnce("order 7", chain);

    assertThat(whole.ids()).hasSize(4).containsAllEntriesOf(failure.queued());
    assertQueueHas(whole.ids());
    assertThat(whole.await(PATIENCE).succeeded()).isTrue();
  }

  @Test
  void aRunThatWasCancelledHalfWayIsNotCompleted() {
    Workflow chain = chain(WAITING, 3);
    wrapSbatch("[[ $* != *-j2.sbatch ]] && exec " + REAL);
    Map<String, JobId> half =
        catchThrowableOfType(SubmissionException.class, () -> slurm.submitOnce("key", chain))
            .queued();
    slurm.cancel(half.values());
    wrapSbatch("exec " + REAL);

    assertThatThrownBy(() -> slurm.submitOnce("key", chain))
        .isInstanceOfSatisfying(
            SubmissionException.class, failure -> assertThat(failure.isRetryable()).isFalse())
        .hasMessageContaining("use a new key")
        .hasMessageNotContaining("held");
    assertQueueHas(half);
  }

  @Test
  void anInterruptLetsTheCurrentJobFinishAndLeavesNoneInDoubt() throws InterruptedException {
    wrapSbatch("[[ $* != *-j2.sbatch ]] || { touch reached; sleep 1; }; sleep 0.3; exec " + REAL);
    CompletableFuture<SubmissionException> failure = new CompletableFuture<>();
    Thread submitter =
        new Thread(
            () ->
                failure.complete(
                    catchThrowableOfType(
                        SubmissionException.class, () -> slurm.submit(chain(WAITING, 40)))));
    submitter.start();
    TestBed.await("the third job", () -> Files.exists(bed.directory().resolve("reached")));

    submitter.interrupt();
    submitter.join();

    assertThat(failure).isCompleted();
    assertThat(failure.join().isUncertain()).as("%s", failure.join()).isFalse();
    assertThat(failure.join().queued()).containsKey("j2").hasSizeLessThan(40);
    assertQueueHas(failure.join().queued());
  }

  @Test
  void callersWhoUseOneKeyAtOnceGetTheSameJobs() {
    Workflow chain = chain(WAITING, 10);

    List<CompletableFuture<Map<String, JobId>>> calls =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> slurm.submitOnce("shared", chain).ids(),
                        work -> new Thread(work).start()))
            .limit(6)
            .toList();

    assertThat(calls.stream().map(CompletableFuture::join).distinct())
        .singleElement()
        .satisfies(ids -> assertThat(ids).hasSize(10), this::assertQueueHas);
  }

  @Test
  void aKeyOfOtherJobsIsRefused() {
    SubmittedJob first = slurm.submitOnce("key", WAITING);

    assertThatThrownBy(() -> slurm.submitOnce("key", job("other").build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("use a new key");
    assertThatThrownBy(() -> slurm.submitOnce("key", WAITING.toBuilder().env("DAY", "2").build()))
        .isInstanceOf(RefusedException.class);
    assertThat(queue()).containsExactly(first.id().value());
  }

  @Test
  void theRunsFolderIsPrivateAndHoldsWhatSlurmGot() {
    String id = slurm.submit(WAITING).id().value();

    assertThat(bed.run("sh", "-c", "stat -c %a .jobwright/waiting-*").succeeded())
        .isEqualTo("700\n");
    assertThat(bed.run("sh", "-c", "cat .jobwright/waiting-*/*.sbatch").succeeded())
        .isEqualTo(bed.run("scontrol", "write", "batch_script", id, "-").succeeded());
  }
}
