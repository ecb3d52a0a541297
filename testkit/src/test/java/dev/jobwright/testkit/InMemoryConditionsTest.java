package dev.jobwright.testkit;

import static dev.jobwright.core.run.JobState.CANCELLED;
import static dev.jobwright.core.run.JobState.PENDING;
import static dev.jobwright.core.run.JobState.RUNNING;
import static dev.jobwright.core.run.JobState.SKIPPED;
import static dev.jobwright.core.run.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InMemoryConditionsTest {
  private final InMemoryScheduler scheduler = InMemoryScheduler.create();

  private static JobSpec job(String name) {
    return JobSpec.builder(name).step(Step.of("true")).build();
  }

  private static JobSpec array(String name) {
    return job(name).toBuilder().array(ArraySpec.range(0, 3)).build();
  }

  private static List<JobState> tasks(SubmittedWorkflow run, String name) {
    return run.job(name).status().tasks().values().stream().map(JobStatus::state).toList();
  }

  @Test
  void aTaskFollowsItsOwnRow() {
    scheduler.script("a", Reaction.state(RUNNING).withTask(1, Reaction.exit(3).withStdout("bad")));
    SubmittedWorkflow run =
        scheduler.submit(
            Workflow.builder("rows")
                .job(array("a"))
                .job(array("b"), After.success("a").each())
                .build());
    Map<Integer, JobStatus> first = run.job("a").status().tasks();

    scheduler.update(first.get(2).id(), Reaction.exit(0));
    scheduler.cancel(List.of(first.get(3).id()));

    assertThat(tasks(run, "b")).containsExactly(PENDING, SKIPPED, SUCCEEDED, SKIPPED);
    assertThat(scheduler.stdout(first.get(1).id())).isEqualTo("bad");

    run.cancel();

    assertThat(tasks(run, "b")).containsExactly(CANCELLED, SKIPPED, SUCCEEDED, SKIPPED);
  }

  @Test
  void aCleanUpAfterASkippedJobWaitsForAllBeforeIt() {
    scheduler.script("bad", Reaction.exit(1)).script("slow", Reaction.state(RUNNING));
    SubmittedWorkflow run =
        scheduler.submit(
            Workflow.builder("join")
                .job(job("bad"))
                .job(job("slow"))
                .job(job("merge"), "bad", "slow")
                .job(job("tidy"), After.any("merge"))
                .build());
    assertThat(run.job("merge").status().state()).isEqualTo(SKIPPED);
    assertThat(run.job("tidy").status().state()).isEqualTo(PENDING);

    scheduler.update(run.job("slow").id(), Reaction.exit(0));

    assertThat(run.job("tidy").status().state()).isEqualTo(SUCCEEDED);
    assertThat(run.status().succeeded()).isFalse();
  }

  @Test
  void handlersThatAreNotNeededAreNoFailure() {
    SubmittedWorkflow run =
        scheduler.submit(
            Workflow.builder("calm")
                .job(job("work"))
                .job(job("recover"), After.failure("work"))
                .job(job("verify"), "recover")
                .job(job("page"), After.failure("verify"))
                .build());

    assertThat(run.status().jobs().values())
        .extracting(JobStatus::state)
        .containsExactly(SUCCEEDED, SKIPPED, SKIPPED, SKIPPED);
    assertThat(run.status().succeeded()).isTrue();
  }
}
