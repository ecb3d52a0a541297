package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left of a job that runs out of time, starts again, or lacks a file. */
class AttemptsIT {
  private static final CondorOptions MOVED =
      OnPool.ELSEWHERE.toBuilder().transfer(FileTransfer.ALWAYS).build();

  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.scheduler();

  @Test
  void aJobThatRunsOutOfTimeKeepsItsLog() throws Exception {
    JobSpec.Builder slow =
        Pool.shell("slow", "echo so far; sleep 200").timeLimit(Duration.ofSeconds(4));
    List<SubmittedJob> jobs =
        List.of(
            scheduler.submit(slow.with(OnPool.ELSEWHERE).build()),
            scheduler.submit(
                slow.steps(List.of(Step.of("sh", "-c", "echo so far; exec sleep 200")))
                    .with(MOVED)
                    .outputFile("never")
                    .build()));

    for (SubmittedJob job : jobs) {
      assertThat(job.await(Pool.PATIENCE).state()).isEqualTo(JobState.TIMED_OUT);
      assertThat(job.stdout()).isEqualTo("so far\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0-1", "0-1%1"})
  void everyTaskOfAnArrayWithATimeLimitIsQueued(String indices) throws Exception {
    JobSpec array =
        Pool.shell("array", "true")
            .array(ArraySpec.parse(indices))
            .timeLimit(Duration.ofMinutes(5))
            .with(CondorOptions.builder().transfer(FileTransfer.IF_NEEDED).build())
            .build();

    assertThat(scheduler.submit(array).await(Pool.PATIENCE).state()).isEqualTo(JobState.SUCCEEDED);
  }

  @Test
  void everyAttemptIsInTheLog() throws Exception {
    Step failing = Step.of("sh", "-c", "echo out; echo err >&2; exit 3");
    bed.run("sh", "-c", "mkdir logs; echo old | tee shared.out logs/moved.out node.out")
        .succeeded();
    JobSpec.Builder moved = JobSpec.builder("moved").step(failing).retries(1).with(MOVED);
    SubmittedJob shared = scheduler.submit(OnPool.job("shared").step(failing).retries(1).build());
    SubmittedJob usual = scheduler.submit(moved.build());
    SubmittedJob apart =
        scheduler.submit(moved.stdout("logs/moved.out").stderr("moved.err").build());
    SubmittedWorkflow dag =
        scheduler.submit(
            Workflow.builder("dag")
                .job(OnPool.job("node").step(failing).retries(1).build())
                .build());

    for (SubmittedJob job : List.of(shared, usual, dag.job("node"))) {
      assertThat(job.await(Pool.PATIENCE).exitCode()).hasValue(3);
      assertThat(job.stdout()).isEqualTo("out\nerr\nout\nerr\n");
    }
    assertThat(apart.await(Pool.PATIENCE).exitCode()).hasValue(3);
    assertThat(apart.stdout() + apart.stderr()).isEqualTo("out\nout\nerr\nerr\n");
  }

  /** The program leaves with status 0, and without its output. */
  @Test
  void anEvictedJobStartsAgain() throws Exception {
    bed.write(
        "app",
        """
        #!/bin/sh
        if [ -e "$1" ]; then echo again; touch result; exit; fi
        trap 'exit 0' TERM
        echo first; touch "$1"
        while sleep 1; do :; done
        """);
    JobSpec.Builder job = JobSpec.builder("evicted").outputFile("result").with(MOVED);
    SubmittedJob direct = evicted(job, "direct");
    SubmittedJob retried = evicted(job.retries(1), "retried");

    assertThat(direct.await(Pool.PATIENCE).state())
        .as("%s", direct.status())
        .isEqualTo(JobState.SUCCEEDED);
    assertThat(retried.await(Pool.PATIENCE).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(retried.stdout()).startsWith("first\n").endsWith("again\n");
  }

  private SubmittedJob evicted(JobSpec.Builder job, String name) {
    Path mark = bed.directory().resolve(name);
    SubmittedJob running =
        scheduler.submit(job.steps(List.of(Step.of("./app", mark.toString()))).build());
    TestBed.await(name + " to start", () -> Files.exists(mark));
    bed.run("condor_vacate_job", running.id().value()).succeeded();
    return running;
  }

  @Test
  void aJobWithoutItsOutputFails() throws Exception {
    SubmittedJob job =
        scheduler.submit(
            Pool.shell("idle", "echo done").outputFile("result.dat").with(MOVED).build());

    JobStatus end = job.await(Pool.PATIENCE);
    pool.awaitHistory(job);

    for (JobStatus status : List.of(end, pool.stranger().status(List.of(job.id())).get(job.id()))) {
      assertThat(status.state()).isEqualTo(JobState.FAILED);
      assertThat(status.reason().orElseThrow()).contains("result.dat");
    }
    assertThat(job.stdout()).isEqualTo("done\n");
  }
}
