package dev.jobwright.gridengine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

/** What a task's own code finds in Grid Engine's variables. */
class TaskIndexIT {
  private final TestBed bed = TestBed.open().needing("qconf");

  @Test
  void eachRankOfAResumedTaskSeesItsPlaceInTheWholeArray() {
    Step print =
        Step.builder("sh")
            .args("-c", "echo $SGE_TASK_ID $SGE_TASK_FIRST-$SGE_TASK_LAST:$SGE_TASK_STEPSIZE")
            .mpi(Mpi.of(Mpi.Implementation.MPICH))
            .build();
    JobSpec job =
        JobSpec.builder("resumed")
            .nodes(2)
            .tasksPerNode(1)
            .array(ArraySpec.of(11, 21, 41))
            .with(new Rerun(ArraySpec.range(1, 51, 10), false))
            .stdout("log")
            .step(print)
            .build();
    bed.write("job", GridEngine.at(Samples.BED).render(job).main().text());

    bed.run("qsub", "-sync", "y", "job").succeeded();

    assertThat(bed.read("log").lines().sorted())
        .containsExactly(
            "11 1-51:10", "11 1-51:10", "21 1-51:10", "21 1-51:10", "41 1-51:10", "41 1-51:10");
  }
}
