package dev.jobwright.sdk.training;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What torchrun's workers see, and how their job ends. */
class TorchrunIT {
  private final TrainingBed training = new TrainingBed();
  private final TestBed bed = training.bed;

  @ParameterizedTest
  @ValueSource(strings = {"bare", "podman", "apptainer", "pyxis"})
  void workersOnTwoNodesMeetAndKnowTheirRanks(String engine) {
    String job =
        """
        resources: {nodes: 2, cpusPerTask: 4, memory: 2G}
        steps:
          - torchrun: {workersPerNode: 2}
            launcherOptions: [--role=trainer]
            command: [probe.py, end, "${task.rank}/${task.localRank}/${node.rank}", "${WORLD_SIZE}",
              "a $$$$ $local_rank", "", --, --r, ":"]
            env: {OWN: "cache-${task.rank}"}
            stdout: "worker-${task.rank}.log"
        """;

    assertThat(training.run(job + training.pytorchIn(engine, ""), Target.SLURM)).isZero();

    String rest = "|4|a $$$$ $local_rank||--|--r|:";
    assertThat(training.workers("host", "OWN", "arguments"))
        .containsExactly(
            "amd1 cache-0 0/0/0" + rest,
            "amd1 cache-1 1/1/0" + rest,
            "nv1 cache-2 2/0/1" + rest,
            "nv1 cache-3 3/1/1" + rest);
    assertThat(training.workers("MASTER_ADDR", "OMP_NUM_THREADS", "ROLE_NAME", "container"))
        .containsOnly("amd1 2 trainer " + (engine.equals("bare") ? "False" : "True"));
    assertThat(training.workers("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"))
        .containsOnly("eth0 eth0");
    assertThat(training.workers("shm")).allMatch(size -> Integer.parseInt(size) > 1000);
    assertThat(bed.read("worker-3.log")).isEqualTo("worker 3\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "{nodes: 2, cpusPerTask: 6}; 2; {}; 4",
        "{nodes: 2, tasksPerNode: 2, cpusPerTask: 3}; {count: 1, per: task}; {}; 4",
        "{nodes: 2, tasksPerNode: 2, cpusPerTask: 3}; {count: 1, per: task}; {nodes: 1}; 2"
      })
  void eachGpuGetsAWorkerThatSeesAllOfItsNode(String all, String gpus, String own, int workers) {
    String job =
        """
        resources: %s
        gpus: %s
        steps: [{launcher: torchrun, resources: %s, threads: auto, command: [python3, -m, probe, end]}]
        """
            .formatted(all, gpus, own);

    assertThat(training.run(job + training.pytorchIn("bare", ""), Target.SLURM)).isZero();

    assertThat(training.workers("SLURM_GPUS_ON_NODE", "OMP_NUM_THREADS", "MKL_NUM_THREADS"))
        .hasSize(workers)
        .containsOnly("2 3 3");
    assertThat(training.workers("SLURM_STEP_GPUS")).allMatch(ids -> ids.matches("\\d,\\d"));
  }

  @ParameterizedTest
  @CsvSource({"SLURM, 2", "SHELL, 1"})
  void aFailedWorkerEndsTheJobWithItsStatus(Target target, int nodes) {
    String job =
        "resources: {nodes: %d, tasksPerNode: 2}\nlauncher: torchrun\ncommand: [probe.py, fail]\n";

    assertThat(training.run(job.formatted(nodes) + training.pytorchIn("bare", ""), target))
        .isEqualTo(7);
  }

  @Test
  void workersStartAgainAfterAFailure() {
    String job =
        "resources: {nodes: 2}\ntorchrun: {maxRestarts: 1}\ncommand: [probe.py, fail-once]\n";

    assertThat(training.run(job + training.pytorchIn("bare", ""), Target.SLURM)).isZero();

    assertThat(training.seen("seen.0")).containsEntry("TORCHELASTIC_RESTART_COUNT", "1");
  }

  @ParameterizedTest
  @CsvSource({"SHELL, bare, ''", "CONDOR, bare, ''", "SHELL, podman, 'scope: job, shmSize: 300M'"})
  void twoStepsOnOneNodeTakePortsOfTheirOwn(Target target, String engine, String keys) {
    String job =
        """
        resources: {cpusPerTask: 2}
        condor: {transfer: never}
        steps:
          - {torchrun: {workersPerNode: 2}, parallel: true, env: {TAG: a}, command: [probe.py, meet, "${task.rank}"]}
          - {torchrun: {}, parallel: true, env: {TAG: b}, shell: 'python3 probe.py meet "$RANK $$"'}
        """;

    assertThat(training.run(job + training.pytorchIn(engine, keys), target)).isZero();

    assertThat(training.seen("seena.1"))
        .containsEntry("arguments", "1")
        .containsEntry("OMP_NUM_THREADS", "1")
        .doesNotContainEntry("MASTER_PORT", training.seen("seenb.0").get("MASTER_PORT"));
    assertThat(training.seen("seenb.0").get("arguments")).matches("0 \\d+");
    if (!keys.isEmpty()) {
      assertThat(training.seen("seenb.0")).containsEntry("shm", "300");
    }
  }

  /** The test bed signals every process of a step. Most clusters signal only each task. */
  @ParameterizedTest
  @CsvSource({"bare, false", "bare, true", "podman, true", "apptainer, true"})
  void theWarningReachesEachWorkerOnceAndNoneIsCutShort(String engine, boolean tasksOnly) {
    String job =
        """
        resources: {nodes: 2, tasksPerNode: 2, memory: 2G, time: 1h}
        slurm: {signal: {name: USR2, before: 1m}}
        launcher: torchrun
        command: [probe.py, save]
        """;
    String id = training.sbatch(job + training.pytorchIn(engine, ""));
    training.await("seen", 0, 4);

    if (tasksOnly) {
      for (String task : training.workers("SLURM_TASK_PID").stream().distinct().toList()) {
        bed.run("kill", "-USR2", task).succeeded();
      }
    } else {
      bed.run("scancel", "--batch", "--signal=USR2", id).succeeded();
    }
    training.await("saved", 1, 4);
    bed.write("go", "");

    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 85:0");
    assertThat(List.of(0, 1, 2, 3)).allMatch(rank -> bed.read("saved." + rank).equals("1"));
  }

  @Test
  void aLateWarningDoesNotKillAWorkerThatIsExiting() {
    String job =
        """
        resources: {nodes: 1, tasks: 2, time: 1h}
        slurm: {signal: {name: USR2, before: 1m}}
        launcher: torchrun
        command: [probe.py, leave]
        """;
    String id = training.sbatch(job + training.pytorchIn("bare", ""));
    training.await("ready", 0, 2);

    bed.run("kill", "-USR2", training.workers("SLURM_TASK_PID").get(0)).succeeded();

    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 85:0");
  }

  @Test
  void aCancelLetsWorkersCleanUp() {
    String job = "torchrun: {workersPerNode: 2}\ncommand: [probe.py, clean-up]\n";
    String script = training.render(job + training.pytorchIn("bare", ""), Target.SHELL);
    String cancel =
        """
        set -m
        bash "$0" &
        until [ -e listening.0 ] && [ -e listening.1 ]; do sleep 0.1; done
        kill -TERM -- "-$!"
        """;

    bed.run("bash", "-c", cancel, script).succeeded();

    training.await("cleaned", 0, 2);
  }
}
