package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that mpirun spreads over two nodes, through an srun of its own. */
class MpirunDaemonsIT {
  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @CsvSource({"openmpi, 4, job", "openmpi, 1, task", "mpich, 1, task"})
  void ranksSeeAllTheGpusOfTheirNode(String mpi, int count, String per) {
    String yaml =
        """
        resources: {nodes: 2, tasksPerNode: 2}
        gpus: {count: %d, per: %s}
        steps: [{mpi: %s, launcher: mpirun, shell: '[[ $(hostname) != nv1 ]] || echo $CUDA_VISIBLE_DEVICES'}]
        """;

    assertThat(run(yaml.formatted(count, per, mpi)).lines())
        .hasSize(2)
        .allMatch(gpus -> gpus.matches(per.equals("task") ? "0,1" : "[01,]+"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void parallelStepsRunAtOnce(String mpi) {
    bed.write(
        "meet", "#!/bin/sh\ntouch $1; timeout 60 sh -c \"until [ -e $2 ]; do sleep 0.2; done\"\n");

    run(
        """
        resources: {nodes: 2, tasksPerNode: 1}
        steps:
          - {mpi: MPI, launcher: mpirun, parallel: true, command: [./meet, a, b]}
          - {mpi: MPI, launcher: mpirun, parallel: true, command: [./meet, b, a]}
        """
            .replace("MPI", mpi));
  }

  private String run(String yaml) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);
    String id = bed.sbatch(Slurm.create().batch(job).main().text(), "--output=log");
    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    return bed.read("log");
  }
}
