package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.PATIENCE;
import static dev.jobwright.condor.Pool.awaitState;
import static dev.jobwright.condor.Pool.held;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DagIT {
  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;

  private static List<String> states(WorkflowStatus status) {
    return status.jobs().entrySet().stream()
        .map(job -> job.getKey() + " " + job.getValue().state())
        .toList();
  }

  @Test
  void dagmanTakesTheRenderedFilesWhateverTheJobsAreCalled() throws IOException {
    List<String> names =
        List.of(
            "fit.v2",
            "a+b",
            "a b",
            "A_B",
            "n$(Process)",
            "PARENT",
            "child",
            "ALL_NODES",
            "DONE",
            "#\"é\\");
    Workflow.Builder workflow = Workflow.builder("odd names");
    for (int i = 0; i < names.size(); i++) {
      Step write = Step.builder("printf").arg("%s").arg(Word.jobName()).stdout("name" + i).build();
      workflow.job(JobSpec.builder(names.get(i)).step(write).build());
    }
    workflow.job(shell("last", "cat name? >all").build(), names);
    Path dag = Condor.create().batch(workflow.build()).writeTo(bed.directory());

    bed.run("condor_submit_dag", dag.getFileName().toString()).succeeded();
    bed.run("condor_wait", "-wait", "200", dag + ".dagman.log").succeeded();

    assertThat(bed.read("all")).isEqualTo(String.join("", names));
  }

  @Test
  void retriesFailuresButNotTimeLimitsAndPassesOnTheEnvironment() throws Exception {
    Workflow workflow =
        Workflow.builder("mixed")
            .job(
                shell("flaky", "echo >>flaky; [ \"$(wc -l <flaky)\" = 2 ]; echo mended")
                    .retries(3)
                    .build())
            .job(
                JobSpec.builder("greet")
                    .step(Step.builder("echo").arg(Word.env("GREETING")).build())
                    .stdout("logs/greet.out")
                    .build(),
                "flaky")
            .job(shell("broken", "echo >>broken; exit 3").retries(1).build())
            .job(shell("child", "true").build(), "broken")
            .job(shell("grandchild", "true").build(), "child", "flaky")
            .job(
                shell("slow", "echo >>slow; sleep 600")
                    .timeLimit(Duration.ofSeconds(2))
                    .retries(1)
                    .build())
            .job(
                shell("one.by.one", "mkdir lock; sleep 1; rmdir lock")
                    .array(ArraySpec.parse("5-7%1"))
                    .build())
            .build();
    SubmittedWorkflow run = pool.scheduler("GREETING=good day").submit(workflow);

    WorkflowStatus end = run.await(PATIENCE);

    assertThat(states(end))
        .containsExactly(
            "flaky succeeded",
            "greet succeeded",
            "broken failed",
            "child skipped",
            "grandchild skipped",
            "slow timed-out",
            "one.by.one succeeded");
    assertThat(run.job("broken").status().exitCode()).hasValue(3);
    assertThat(run.job("one.by.one").status().tasks()).containsOnlyKeys(5, 6, 7);
    assertThat(run.job("flaky").stdout()).isEqualTo("mended\n");
    assertThat(run.job("child").stdout()).isEmpty();
    assertThat(bed.read("logs/greet.out")).isEqualTo("good day\n");
    awaitEmptyQueue(run);
    assertThat(Stream.of("flaky", "broken", "slow").map(file -> bed.read(file).length()))
        .containsExactly(2, 2, 1);
    assertThat(states(SubmittedWorkflow.of(pool.overSsh(), run.ids(), List.of()).status()))
        .isEqualTo(states(end));

    // A busy pool's history soon loses the jobs, and then DAGMan's own record tells.
    pool.intercept("condor_history", "real \"$@\" -constraint 'DAGManJobId =?= undefined'");
    assertThat(states(SubmittedWorkflow.of(pool.scheduler(), run.ids(), List.of()).status()))
        .startsWith("flaky succeeded", "greet succeeded", "broken failed", "child skipped");
  }

  @Test
  void cancelsSingleJobsWhetherOrNotDagmanHasSubmittedThem() throws Exception {
    Workflow workflow =
        Workflow.builder("pruned")
            .job(held("gate").build())
            .job(held("queued").retries(2).build())
            .job(shell("unwanted", "touch ran").retries(1).build(), "gate")
            .job(shell("after", "touch ran").build(), "unwanted")
            .job(shell("wanted", "true").build(), "gate")
            .build();
    SubmittedWorkflow run = pool.overSsh().submit(workflow);
    awaitState(run.job("gate"), JobState.HELD);
    awaitState(run.job("queued"), JobState.HELD);

    run.job("unwanted").cancel();
    run.job("queued").cancel();
    assertThat(run.job("unwanted").status().state()).isEqualTo(JobState.CANCELLED);
    bed.run("condor_release", "-constraint", "DAGManJobId == " + cluster(run)).succeeded();

    assertThat(states(run.await(PATIENCE)))
        .containsExactly(
            "gate succeeded",
            "queued cancelled",
            "unwanted cancelled",
            "after skipped",
            "wanted succeeded");
    assertThat(bed.directory().resolve("ran")).doesNotExist();
    awaitEmptyQueue(run);
  }

  @Test
  void cancellingAWorkflowLeavesNothingInTheQueue() throws Exception {
    Workflow workflow =
        Workflow.builder("dropped")
            .job(shell("first", "sleep 600").inheritEnv(true).retries(1).build())
            .job(shell("second", "true").build(), "first")
            .build();
    SubmittedWorkflow run = pool.scheduler("INHERITED=yes").submit(workflow);
    SubmittedWorkflow atOnce = pool.scheduler().submit(workflow);
    atOnce.cancel();
    awaitState(run.job("first"), JobState.RUNNING);
    assertThat(
            bed.run(
                    "condor_q",
                    "-constraint",
                    "DAGManJobId == " + cluster(run),
                    "-af",
                    "Environment")
                .succeeded())
        .contains("INHERITED=yes");

    run.cancel();

    for (SubmittedWorkflow cancelled : List.of(run, atOnce)) {
      assertThat(states(cancelled.await(PATIENCE)))
          .containsExactly("first cancelled", "second cancelled");
      awaitEmptyQueue(cancelled);
    }
  }

  @Test
  void onlyAFailureBeforeTheCancellationSkipsJobs() throws Exception {
    Workflow workflow =
        Workflow.builder("halfway")
            .job(shell("broken", "exit 1").build())
            .job(shell("child", "true").build(), "broken")
            .job(held("waiting").build())
            .job(shell("later", "true").build(), "waiting")
            .job(held("gate").build())
            .build();
    SubmittedWorkflow run = pool.scheduler().submit(workflow);
    awaitState(run.job("child"), JobState.SKIPPED);
    awaitState(run.job("waiting"), JobState.HELD);
    // DAGMan may hear of a job's removal before it hears of its own. Here it always does.
    String waiting = "DAGNodeName == \"waiting\" && DAGManJobId == " + cluster(run);
    bed.run("condor_rm", "-constraint", waiting).succeeded();
    awaitState(run.job("later"), JobState.SKIPPED);

    run.cancel();

    assertThat(states(run.await(PATIENCE)))
        .containsExactly(
            "broken failed",
            "child skipped",
            "waiting cancelled",
            "later cancelled",
            "gate cancelled");
    awaitEmptyQueue(run);
  }

  private static int cluster(SubmittedWorkflow run) {
    return Integer.parseInt(run.ids().values().iterator().next().value().replaceFirst("/.*", ""));
  }

  private void awaitEmptyQueue(SubmittedWorkflow run) {
    String jobs = "ClusterId == " + cluster(run) + " || DAGManJobId == " + cluster(run);
    TestBed.await(
        "DAGMan and its jobs to leave the queue",
        () -> bed.run("condor_q", "-constraint", jobs, "-af", "ClusterId").succeeded().isEmpty());
  }
}
