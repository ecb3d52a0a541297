package dev.jobwright.sdk.workflows;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.sdk.Submitter;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The example in which one bad sample stops only its own later task and the merge. */
class SamplesExampleIT {
  private static final int ALL = 50;
  private static final int BAD = 6;

  private final TestBed bed = TestBed.open();
  private final Host host = BedHosts.loginNode(bed).in(bed.directory().toString());

  @Test
  void locally() throws Exception {
    run(LocalScheduler.create().via(host).withRecordsIn("records"), ALL);
  }

  @Test
  void onSlurm() throws Exception {
    run(SlurmScheduler.create().via(host), ALL);
  }

  /** All 50 take a minute, so they need {@code -Djobwright.samples=50}. */
  @Test
  void onHtcondor() throws Exception {
    int samples = Integer.getInteger("jobwright.samples", BAD + 2);
    run(CondorScheduler.create().via(host), samples);
  }

  private void run(Scheduler scheduler, int samples) throws Exception {
    Path example = Project.example("workflows/samples");
    List<String> lines = Files.readAllLines(example.resolve("samples.csv")).subList(0, samples + 1);
    Files.write(bed.directory().resolve("samples.csv"), lines);
    Path file = bed.write("samples.yaml", Files.readString(example.resolve("samples.yaml")));

    SubmittedWorkflow run = Submitter.to(scheduler).submit(file);
    WorkflowStatus end = run.await(PATIENCE);

    assertThat(end.succeeded()).isFalse();
    assertThat(end.jobs().entrySet())
        .extracting(Map.Entry::getKey, job -> job.getValue().state())
        .containsExactly(
            tuple("prepare", JobState.SUCCEEDED),
            tuple("simulate", JobState.FAILED),
            tuple("sort", JobState.SKIPPED),
            tuple("merge", JobState.SKIPPED),
            tuple("tidy", JobState.SUCCEEDED));
    assertThat(end.jobs().get("sort").tasks())
        .hasSize(samples)
        .allSatisfy(
            (index, task) ->
                assertThat(task.state())
                    .isEqualTo(index == BAD ? JobState.SKIPPED : JobState.SUCCEEDED));
    assertThat(run.job("simulate").stdout()).contains("invalid line count");
    for (int row = 0; row < samples; row++) {
      String[] cells = lines.get(row + 1).split(",", -1);
      Path sorted = bed.directory().resolve("sorted/" + cells[0]);
      if (row == BAD) {
        assertThat(sorted).doesNotExist();
      } else {
        assertThat(Files.readAllLines(sorted).stream().map(Integer::valueOf).toList())
            .hasSize(Integer.parseInt(cells[1]))
            .isSorted();
      }
    }
    assertThat(bed.directory().resolve("merged")).doesNotExist();
    assertThat(bed.directory().resolve("raw")).doesNotExist();
  }
}
