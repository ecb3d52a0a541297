package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.FAR;
import static dev.jobwright.condor.Pool.held;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpoolIT {
  private static final CondorSite.Builder SPOOLING = CondorSite.builder().schedd(FAR).spool(true);

  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.at(SPOOLING);

  @Test
  void theOutputIsInPlaceAtTheEndAndTheJobLeavesTheQueue() throws Exception {
    bed.run("sh", "-c", "mkdir -p data/deep; echo in >data/deep/in; echo top >top").succeeded();
    JobSpec job =
        shell(
                "spooled",
                "cat top data/deep/in; echo err >&2; mkdir sub; echo 1 >a; echo 2 >sub/b; echo 3"
                    + " >sub/c")
            .inputFile("top")
            .inputFile("data")
            .outputFile("a")
            .outputFile("sub/b")
            .outputFile(OutputFile.of("sub/c").withDestination("results/c"))
            .stdout("logs/o;ut")
            .stderr("logs/err")
            .build();
    SubmittedJob submitted = pool.overSsh(SPOOLING).submit(job);
    List<JobState> seen = new CopyOnWriteArrayList<>();

    pool.overSsh()
        .watch(List.of(submitted.id()), now -> seen.add(now.state()))
        .get(90, TimeUnit.SECONDS);

    assertThat(seen).doesNotContain(JobState.HELD).endsWith(JobState.SUCCEEDED);
    assertThat(Stream.of("a", "sub/b", "results/c").map(bed::read))
        .containsExactly("1\n", "2\n", "3\n");
    TestBed.await("the job to leave the queue", () -> inQueue(submitted).isEmpty());
    assertThat(submitted.stdout() + submitted.stderr()).isEqualTo("top\nin\nerr\n");
  }

  @Test
  void theLogsOfFailedTasksAndOfPlainProgramsComeBack() throws Exception {
    SubmittedJob plain =
        scheduler.submit(JobSpec.builder("plain").step(Step.of("echo", "plain")).build());
    SubmittedJob failed =
        scheduler.submit(
            shell("failed", "echo out; echo err >&2; exit 3")
                .array(ArraySpec.parse("1-2"))
                .outputFile("never-made")
                .stdout(Word.text("logs/").append(Word.arrayIndex()))
                .build());

    assertThat(failed.await(Duration.ofSeconds(90)).exitCode()).hasValue(3);
    assertThat(failed.stdout()).isEqualTo("out\nerr\nout\nerr\n");
    assertThat(plain.await(Duration.ofSeconds(90)).succeeded()).isTrue();
    assertThat(plain.stdout()).isEqualTo("plain\n");
  }

  @Test
  void aJobHasNotEndedUntilItsOutputIsFetchedAndCancellingKeepsThat() {
    SubmittedJob job = scheduler.submit(shell("kept", "echo kept").stdout("logs/out").build());
    bed.run("chmod", "a-w", "logs").succeeded();
    TestBed.await("the job to complete", () -> inQueue(job).equals("4"));

    assertThat(job.status().state()).isEqualTo(JobState.UNKNOWN);
    assertThat(job.status().reason().orElseThrow()).contains("condor_transfer_data");
    assertThatThrownBy(job::stdout).hasMessageContaining("not been fetched");

    bed.run("chmod", "u+w", "logs").succeeded();
    job.cancel();
    assertThat(job.status().state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job.stdout()).isEqualTo("kept\n");
  }

  @Test
  void refusesWhatCannotBeSpooled() {
    CondorOptions streamed = CondorOptions.builder().streamLogs(true).build();
    CondorOptions shared = CondorOptions.builder().transfer(FileTransfer.NEVER).build();

    for (JobSpec.Builder job :
        List.of(
            shell("a", "true").array(ArraySpec.parse("1-4%2")),
            shell("a", "true").with(streamed),
            shell("a", "true").with(shared),
            shell("a", "true").inputFile("data/in"))) {
      assertThatThrownBy(() -> scheduler.submit(job.build()))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("condor.spool");
    }
    assertThatThrownBy(() -> scheduler.submit(Workflow.builder("w").job(held("a").build()).build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("condor.spool");
    assertThat(bed.directory()).isEmptyDirectory();
    assertThatThrownBy(() -> scheduler.submit(held("a").build()))
        .hasMessageContainingAll("was not queued", "-spool");
  }

  private String inQueue(SubmittedJob job) {
    String cluster = job.id().value().replace("@" + FAR, "");
    return bed.run("condor_q", "-name", FAR, cluster, "-af", "JobStatus").succeeded().strip();
  }
}
