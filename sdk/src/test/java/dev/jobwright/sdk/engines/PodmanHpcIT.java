package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.podman.Podman;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What programs see under a podman-hpc that was installed in the test bed by hand. */
class PodmanHpcIT {
  private static final String IMAGE = "localhost/busybox";
  private static final String CONTAINER = "container: {engine: podman-hpc, image: " + IMAGE;

  private final TestBed bed = TestBed.open().needing("podman-hpc");

  @BeforeEach
  void migrateImage() {
    bed.run("podman-hpc", "load", "-i", "/opt/images/busybox.tar").succeeded();
    bed.run("", Podman.create().asPodmanHpc().migrate(IMAGE).arguments()).succeeded();
  }

  @Test
  void theProgramKeepsArgumentsThatAreAlsoFlagsOfTheEngine() {
    bed.write("token", "s3 cret");
    bed.write("show", "#!/bin/sh\necho \"$A|$TOKEN|$*\"\n");

    succeeds(
        """
        resources: {nodes: 2}
        secrets: {TOKEN: {file: token}}
        %1$s, env: {A: a b}, entrypoint: ""}
        steps:
          - {command: [./show, --gpu, --, --mpi, --help]}
          - {command: [./show, --gpu, --, --mpi, --help], launcher: srun}
          - {shell: ./show --gpu -- --mpi --help, launcher: srun, %1$s, env: {A: a b}, options: [--openmpi-pmi2]}}
          - {command: [./show, --gpu, --, --mpi, --help], launcher: srun, %1$s, env: {A: a b}, options: [--mpi]}}
        """
            .formatted(CONTAINER));

    assertThat(bed.read("job.log").lines().filter(line -> line.contains("|")))
        .hasSize(7)
        .containsOnly("a b|s3 cret|--gpu -- --mpi --help");
  }

  @Test
  void mpiRanksFindEachOtherWithAndWithoutAModule() {
    bed.write("hello.c", Processes.read(Project.example("mpi/hello.c")));
    bed.run("sh", "-c", "mpicc.openmpi hello.c -o openmpi && mpicc.mpich hello.c -o mpich")
        .succeeded();

    succeeds(
        """
        resources: {nodes: 2, tasksPerNode: 2}
        steps:
          - {command: [./openmpi], mpi: openmpi, pmi: pmix, stdout: pmix, %1$s}}
          - {command: [./mpich], mpi: mpich, pmi: pmi2, stdout: pmi2, %1$s}}
          - {command: [./openmpi], mpi: openmpi, pmi: pmix, stdout: module, %1$s, options: [--openmpi-pmix]}}
          - {command: [./mpich], mpi: mpich, pmi: pmi2, stdout: shared, %1$s, options: [--openmpi-pmi2]}}
        """
            .formatted(
                CONTAINER
                    + ", mounts: [/usr:ro, /lib:ro, /lib64:ro, /etc/alternatives:ro,"
                    + " /etc/openmpi:ro]"));

    for (String log : List.of("pmix", "pmi2", "module", "shared")) {
      assertThat(bed.read(log).lines().map(line -> line.replaceAll(" on .*", "")))
          .as(log)
          .containsExactlyInAnyOrder("rank 0 of 4", "rank 1 of 4", "rank 2 of 4", "rank 3 of 4");
    }
  }

  @Test
  void theGpuModuleIsOnAndCudaKnowsTheTasksGpus() {
    succeeds(
        "gpus: {count: 1, model: v100}\n"
            + CONTAINER
            + "}\nshell: echo \"$ENABLE_GPU $CUDA_VISIBLE_DEVICES\"");

    assertThat(bed.read("job.log")).endsWith("1 0\n");
  }

  @Test
  void aCancelEndsTheContainerOfARank() {
    bed.write(
        "wait",
        "#!/bin/sh\ntrap 'touch ended; exit' TERM; touch ready\nwhile :; do sleep 0.2; done\n");
    String id = submit(CONTAINER + "}\ncommand: [./wait]\nlauncher: srun\npmi: pmi2");
    TestBed.await("the start", () -> Files.exists(bed.directory().resolve("ready")));

    bed.run("scancel", id).succeeded();

    TestBed.await("the end", () -> Files.exists(bed.directory().resolve("ended")));
    assertThat(bed.awaitSlurm(id)).startsWith("CANCELLED");
  }

  private void succeeds(String yaml) {
    String end = bed.awaitSlurm(submit(yaml));
    assertThat(end).as(bed.read("job.log")).isEqualTo("COMPLETED 0:0");
  }

  private String submit(String yaml) {
    String script =
        Slurm.create().batch(SpecFiles.create().parseJob("job.yaml", yaml)).main().text();
    bed.write("job.sbatch", script);
    Processes.assertPassesShellCheck(script);
    return bed.sbatch(script, "--output=job.log");
  }
}
