package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each task of a launched step gets under Slurm. */
class LaunchedStepsIT {
  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(strings = {"", "container: localhost/busybox"})
  void eachTaskReadsItsOwnRankAndNode(String container) {
    String log =
        run(
            """
            resources: {nodes: 2, tasksPerNode: 1}
            launcher: srun
            command: [echo, "${SLURM_PROCID}", "${node.name}"]
            """
                + container);

    assertThat(log.lines().map(line -> line.charAt(0))).containsExactlyInAnyOrder('0', '1');
    assertThat(log.lines().map(line -> line.substring(1))).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "container: localhost/busybox"})
  void aTaskReadsWhatSetUpHasOnlyAssigned(String container) {
    String log =
        run(
            """
            setup: [shell: INPUT=data]
            launcher: srun
            command: [echo, "${INPUT}", "${ABSENT:-none}", "${SLURM_PROCID}"]
            """
                + container);

    assertThat(log).isEqualTo("data none 0\n");
  }

  @Test
  void aSerialStepOnOneNodeRunsOnce() {
    assertThat(
            run(
                "resources: {nodes: 2, tasks: 8}\n"
                    + "steps: [{command: echo a, resources: {nodes: 1}}]"))
        .isEqualTo("a\n");
  }

  @ParameterizedTest
  @CsvSource({"4, 1, 2", "4, 2, 4", "3, 1, 1", "3, 2, 3"})
  void aStepOnSomeNodesGetsTheirShareOfTheTasks(int tasks, int nodes, int started) {
    String log =
        run(
            """
            resources: {nodes: 2, tasks: %d}
            steps: [{command: echo task, mpi: openmpi, resources: {nodes: %d}}]
            """
                .formatted(tasks, nodes));

    assertThat(log).isEqualTo("task\n".repeat(started));
  }

  @ParameterizedTest
  @ValueSource(strings = {"launcher: srun", "launcher: mpirun\nmpi: mpich"})
  void launchedShellCodeOutlivesTheWarningSignal(String launch) {
    bed.write(
        "listen",
        """
        #!/bin/sh
        trap 'echo saved; exit 0' USR1
        touch up
        for i in $(seq 60); do sleep 1 & wait; done
        exit 1
        """);
    String id =
        submit(
            """
            resources: {time: 1h}
            slurm: {signal: {name: USR1, before: 1m}}
            shell: ./listen; echo on
            """
                + launch);
    TestBed.await("the program", () -> Files.exists(bed.directory().resolve("up")));
    bed.run("scancel", "--batch", "--signal=USR1", id).succeeded();

    assertThat(finish(id)).endsWith("saved\non\n");
  }

  private String run(String yaml) {
    return finish(submit(yaml));
  }

  private String finish(String id) {
    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    return bed.read("log");
  }

  private String submit(String yaml) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);
    return bed.sbatch(Slurm.create().batch(job).main().text(), "--output=log");
  }
}
