package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The one job of examples/engines, under each site whose engine the test bed has. */
class EnginesExampleIT {
  private static final String PODMAN = "podman tag localhost/busybox $0";

  /** The bed has only those that come with Apptainer, which are not on its PATH. */
  private static final String SQUASHFS_TOOLS = "PATH=$PATH:/opt/apptainer/bin";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "podman | podman | " + PODMAN,
        "podman-hpc | podman-hpc | podman-hpc load -i $1 && podman-hpc tag localhost/busybox $0 &&"
            + " podman-hpc migrate $0",
        "apptainer | apptainer | apptainer build -F ~/images/busybox.sif docker-archive:$1",
        "singularity | singularity | apptainer build -F ~/images/busybox.sif docker-archive:$1",
        "pyxis | enroot | mksquashfs /opt/images/busybox ~/images/busybox.sqsh -noappend -all-root"
      })
  void runsUnchanged(String engine, String program, String makeImage) {
    TestBed bed = TestBed.open().needing(program);
    bed.run(
            "bash",
            "-c",
            SQUASHFS_TOOLS + " && mkdir -p ~/images && " + makeImage,
            "docker.io/library/busybox:1.37",
            "/opt/images/busybox.tar")
        .succeeded();
    SpecFiles files = SpecFiles.create();
    String script =
        Slurm.at(files.readSite(Project.example("engines/" + engine + ".yaml")))
            .batch(files.readJob(Project.example("engines/job.yaml")))
            .main()
            .text();

    String id =
        bed.run(script, List.of("bash", "-c", SQUASHFS_TOOLS + " && sbatch --parsable"))
            .succeeded();
    String end = bed.awaitSlurm(id.strip());

    String log = bed.read("engines.log");
    assertThat(end).as(log).isEqualTo("COMPLETED 0:0");
    assertThat(log.lines())
        .containsOnlyOnce("0 hello from the container", "1 hello from the container");
    Processes.assertPassesShellCheck(script);
  }
}
