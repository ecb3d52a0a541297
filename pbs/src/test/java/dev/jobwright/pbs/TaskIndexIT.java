package dev.jobwright.pbs;

import static dev.jobwright.pbs.RenderedJobs.BED;
import static dev.jobwright.pbs.RenderedJobs.job;
import static dev.jobwright.pbs.RenderedJobs.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

/** What a job's own code finds in the variables that PBS sets. */
class TaskIndexIT {
  private final TestBed bed = TestBed.open().needing("pbsnodes");

  @Test
  void aTaskSeesItsIndexAndAStepItsThreads() {
    String print = "echo \"$PBS_ARRAY_INDEX $OMP_NUM_THREADS\"";
    Resources smaller = Resources.builder().cpusPerTask(1).build();
    bed.write("one", script(BED, job(print).array(ArraySpec.of(7)).stdout("log.one")));
    JobSpec.Builder uneven =
        JobSpec.builder("uneven")
            .cpusPerTask(2)
            .array(ArraySpec.of(3, 4, 9))
            .stdout("log")
            .step(Step.shell(print).toBuilder().resources(smaller).build())
            .step(Step.shell(print));
    bed.write("uneven", script(BED, uneven));

    bed.run("sh", "-c", "qsub -W block=true one & qsub -W block=true uneven && wait $!")
        .succeeded();

    assertThat(bed.read("log.one")).isEqualTo("7 1\n");
    assertThat(bed.read("log").lines())
        .containsExactlyInAnyOrder("3 1", "3 2", "4 1", "4 2", "9 1", "9 2");
  }
}
