package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

/** The user, folders and variables that a program finds in a job's Podman container. */
class ContainerViewIT {
  private final TestBed bed = TestBed.open();

  @Test
  void selfOutranksTheImagesUser() {
    bed.write("Containerfile", "FROM localhost/busybox\nUSER 4321\n");
    bed.run("podman", "build", "--quiet", "--tag", "localhost/other-user", ".").succeeded();
    run(
        """
        container: localhost/other-user
        steps:
          - {shell: id -u >>ids, container: {image: localhost/other-user, user: self}}
          - {shell: id -u >>ids, launcher: srun, pmi: pmix}
        """);
    assertThat(bed.read("ids")).isEqualTo(bed.run("id", "-u").succeeded().repeat(2));
  }

  @Test
  void aStepsOwnFolderLeavesAReadOnlyMountReadOnly() {
    bed.run("mkdir", "sub").succeeded();
    run(
        """
        container: {image: localhost/busybox, mounts: "PARENT:ro"}
        steps: [{workdir: sub, shell: "touch here; touch ../above || true"}]
        """
            .replace("PARENT", bed.directory().resolve("..").normalize().toString()));
    assertThat(bed.directory().resolve("sub/here")).exists();
    assertThat(bed.directory().resolve("above")).doesNotExist();
  }

  @Test
  void theJobsFolderShowsThroughAnotherFoldersMount() {
    bed.run("sh", "-ec", "mkdir sub other; echo seen >input").succeeded();
    String yaml =
        """
        container: {image: localhost/busybox, mounts: "%s/other:%s"}
        steps: [{workdir: sub, command: cat ../input}]
        """;
    assertThat(run(yaml.formatted(bed.directory(), bed.directory().resolve("..").normalize())))
        .isEqualTo("seen\n");
  }

  @Test
  void setUpMayExtendAVariableThatTheJobsContainerSets() {
    String yaml =
        """
        env: {P: /job}
        container: {image: localhost/busybox, scope: job, env: {P: "${HOME}"}}
        setup: [shell: "export P=/tool:$P"]
        shell: echo $P
        """;
    assertThat(run(yaml)).isEqualTo("/tool:/home/tester\n");
  }

  private String run(String yaml) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);
    String id = bed.sbatch(Slurm.create().batch(job).main().text(), "--output=log");
    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    return bed.read("log");
  }
}
