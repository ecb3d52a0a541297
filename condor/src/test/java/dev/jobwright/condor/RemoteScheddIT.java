package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.FAR;
import static dev.jobwright.condor.Pool.PATIENCE;
import static dev.jobwright.condor.Pool.awaitState;
import static dev.jobwright.condor.Pool.held;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs at the pool's second schedd, which the tools reach only by its name. */
class RemoteScheddIT {
  private final Pool pool = new Pool();

  @ParameterizedTest
  @ValueSource(strings = {"_condor_SCHEDD_NAME", "_CONDOR_SCHEDD_HOST"})
  void theIdNamesTheScheddOfTheEnvironment(String variable) throws Exception {
    CondorScheduler far = pool.scheduler(variable + "=" + FAR);
    SubmittedJob local = pool.scheduler().submit(held("local").build());
    SubmittedJob job = far.submit(shell("far", "echo far").build());

    assertThat(job.id().value()).matches("\\d+@far@test");
    assertThat(job.await(PATIENCE).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(pool.overSsh().stdout(job.id())).isEqualTo("far\n");
    // An id without a schedd is of the configured one, unless its run's record says otherwise.
    JobId bare = JobId.parse(job.id().toString().replace("@" + FAR, ""));
    assertThat(pool.stranger(variable + "=" + FAR).stdout(bare)).isEqualTo("far\n");
    assertThat(far.job(local.id()).status().state()).isEqualTo(JobState.HELD);
    far.cancel(List.of(local.id()));
    assertThat(local.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aWorkflowRunsAtTheSitesScheddAndIsCancelledThere() throws Exception {
    Workflow workflow =
        Workflow.builder("far")
            .job(shell("tasks", "echo task").array(ArraySpec.parse("1-2%1")).build())
            .job(held("gate").build(), "tasks")
            .job(shell("last", "true").build(), "gate")
            .build();
    SubmittedWorkflow run = pool.overSsh(CondorSite.builder().schedd(FAR)).submit(workflow);
    awaitState(run.job("gate"), JobState.HELD);

    run.cancel();

    assertThat(run.job("gate").id().value()).matches("\\d+/gate@far@test");
    assertThat(run.await(PATIENCE).jobs().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SUCCEEDED, JobState.CANCELLED, JobState.CANCELLED);
    JobId task = Objects.requireNonNull(run.job("tasks").status().tasks().get(2)).id();
    assertThat(pool.scheduler().stdout(task)).isEqualTo("task\n");
  }

  @Test
  void aLostReplyIsLookedForAtThatSchedd() {
    pool.intercept("condor_submit", "real \"$@\" >/dev/null; exit 1");
    SubmittedJob job = pool.at(CondorSite.builder().schedd(FAR)).submit(held("lost").build());

    assertThat(job.id().value()).endsWith("@" + FAR);
    assertThat(job.status().state()).isEqualTo(JobState.HELD);
    job.cancel();
  }

  @Test
  void aScheddThatWasNeverSeenIsAnErrorButOneThatIsDownIsWaitedFor() {
    assertThatThrownBy(
            () -> pool.scheduler().job(JobId.parse("condor:1@none@test")).await(PATIENCE))
        .hasMessageContaining("does not know the schedd");
    assertThatThrownBy(
            () -> pool.at(CondorSite.builder().schedd("none@test")).submit(held("x").build()))
        .hasMessageContaining("was not queued");

    SubmittedJob far = pool.at(CondorSite.builder().schedd(FAR)).submit(held("far").build());
    SubmittedJob near = pool.scheduler().submit(held("near").build());
    pool.intercept("condor_q", "real \"${@/#far@test/none@test}\"");
    assertThat(pool.scheduler().status(List.of(far.id(), near.id())).values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.UNKNOWN, JobState.HELD);
    pool.scheduler().cancel(List.of(far.id(), near.id()));
  }
}
