package dev.jobwright.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.slurm.Slurm;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InMemorySchedulerTest {
  private final InMemoryScheduler scheduler = InMemoryScheduler.create();

  private static JobSpec job(String name) {
    return JobSpec.builder(name).step(Step.of("true")).build();
  }

  private static Workflow chain() {
    return Workflow.builder("chain").job(job("c"), "b").job(job("b"), "a").job(job("a")).build();
  }

  @Test
  void submissionsFollowTheScriptAndItsLastReactionRepeats() {
    scheduler.script(
        "fit", Reaction.exit(3).withStdout("diverged").withStderr("nan"), Reaction.exit(0));
    SubmittedJob first = scheduler.submit(job("fit"));
    assertThat(first.status().exitCode()).hasValue(3);
    assertThat(first.stdout() + first.stderr()).isEqualTo("divergednan");
    assertThat(Stream.of("fit", "fit", "other").map(name -> scheduler.submit(job(name)).status()))
        .allMatch(JobStatus::succeeded);
    assertThat(scheduler.submitted().values())
        .map(JobSpec::name)
        .containsExactly("fit", "fit", "fit", "other");
  }

  @Test
  void aCancelledJobKeepsItsLogAndStaysCancelled() {
    SubmittedJob job =
        scheduler.script("a", Reaction.state(JobState.RUNNING).withStdout("half")).submit(job("a"));
    job.cancel();
    assertThat(job.stdout()).isEqualTo("half");
    assertThatThrownBy(() -> scheduler.update(job.id(), Reaction.exit(0)))
        .hasMessageContaining("cancelled");
  }

  @Test
  void aWatcherSeesEachChange() {
    SubmittedJob job =
        scheduler.script("a", Reaction.state(JobState.HELD).withReason("quota")).submit(job("a"));
    List<String> seen = new ArrayList<>();
    var done = scheduler.watch(List.of(job.id()), status -> seen.add(status.summary()));
    scheduler.update(job.id(), Reaction.state(JobState.RUNNING));
    assertThat(done).isNotDone();
    job.cancel();
    assertThat(done).isCompleted();
    assertThat(seen).containsExactly("held (quota)", "running", "cancelled");
  }

  @Test
  void aWorkflowsJobsWaitAndAreSkippedAfterAFailure() {
    SubmittedWorkflow workflow =
        scheduler
            .script("a", Reaction.state(JobState.RUNNING))
            .script("b", Reaction.exit(1))
            .submit(chain());
    assertThat(workflow.status().jobs().values())
        .map(JobStatus::state)
        .containsExactly(JobState.PENDING, JobState.PENDING, JobState.RUNNING);
    scheduler.update(workflow.job("a").id(), Reaction.exit(0));
    assertThat(workflow.future().join().jobs().values())
        .map(JobStatus::state)
        .containsExactly(JobState.SKIPPED, JobState.FAILED, JobState.SUCCEEDED);
  }

  @Test
  void failuresOfTheSchedulerItselfCanBeScripted() {
    scheduler.script("b", Reaction.refusal("no account"), Reaction.exit(0).withLostReply());
    SubmissionException refused =
        catchThrowableOfType(SubmissionException.class, () -> scheduler.submit(chain()));
    assertThat(refused).hasMessageContaining("no account");
    assertThat(refused.queued()).containsOnlyKeys("a");
    assertThat(
            catchThrowableOfType(SubmissionException.class, () -> scheduler.submit(job("b")))
                .isUncertain())
        .isTrue();
    assertThat(scheduler.submitted()).hasSize(2);

    scheduler.failNextQuery("down");
    assertThatThrownBy(() -> scheduler.status(scheduler.submitted().keySet())).hasMessage("down");
    assertThat(scheduler.status(scheduler.submitted().keySet())).hasSize(2);
  }

  @Test
  void aJobIsCheckedAsTheRealTargetWould() {
    assertThatThrownBy(
            () -> InMemoryScheduler.checkingWith(Slurm.create()::check).submit(job("a\nb")))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void aKeyFindsItsJobAndRefusesOthers() {
    JobId id = scheduler.submitOnce("key", job("a")).id();

    assertThat(scheduler.submitOnce("key", job("a")).warnings()).isEmpty();
    assertThatThrownBy(() -> scheduler.submitOnce("key", job("a").toBuilder().retries(1).build()))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.submitOnce("key", job("b")))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.submitOnce(" ", job("a")))
        .isInstanceOf(RefusedException.class);
    assertThat(scheduler.submitted()).containsOnlyKeys(id);
    assertThat(scheduler.submitOnce("other", job("a")).id()).isNotEqualTo(id);
  }

  @Test
  void aKeyQueuesOnlyWhatAFailedCallHasLeft() {
    scheduler
        .script("b", Reaction.exit(0).withLostReply())
        .script("c", Reaction.refusal("quota"), Reaction.exit(0));

    assertThatThrownBy(() -> scheduler.submitOnce("key", chain()))
        .isInstanceOfSatisfying(
            SubmissionException.class,
            lost -> assertThat(lost.isUncertain() && lost.isRetryable()).isTrue());
    assertThatThrownBy(() -> scheduler.submitOnce("key", chain()))
        .isInstanceOfSatisfying(
            SubmissionException.class,
            refused -> assertThat(refused.queued()).containsOnlyKeys("a", "b"));

    assertThat(scheduler.submitOnce("key", chain()).status().succeeded()).isTrue();
    assertThat(scheduler.submitted().values()).map(JobSpec::name).containsExactly("a", "b", "c");
  }

  @Test
  void theRestOfARunIsNotQueuedBehindAFailedJob() {
    scheduler.script("a", Reaction.exit(1).withLostReply());
    assertThatThrownBy(() -> scheduler.submitOnce("key", chain())).hasMessageContaining("lost");

    assertThatThrownBy(() -> scheduler.submitOnce("key", chain()))
        .hasMessageContaining("has ended");
    assertThat(scheduler.submitted()).hasSize(1);
  }
}
