package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.AwkwardContainer;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Slurm and a container engine together. */
class ContainerJobIT {
  private static final String BUSYBOX = "localhost/busybox";
  private static final String BUSYBOX_FOLDER = "/opt/images/busybox";
  private final TestBed bed = TestBed.open();

  @Test
  void aContainerSeesItsTwoGpusAndGivesTheJobItsStatus() {
    // The first three GPUs are taken, so counting from the first device would be wrong.
    String holder =
        bed.sbatch("#!/bin/sh\nsleep 600\n", "--gres=gpu:mi325x:3", "--output=/dev/null");
    try {
      TestBed.await(
          "the other job",
          () -> bed.run("squeue", "-h", "-o%T", "-j", holder).succeeded().contains("RUNNING"));
      String example =
          Processes.read(Project.example("containers/gpus.yaml"))
              .replaceAll("docker.io/\\S+", BUSYBOX);
      assertThat(bed.awaitSlurm(submit(example.strip() + " >seen; exit 7")))
          .isEqualTo("FAILED 7:0");
      assertThat(bed.read("seen").lines())
          .containsExactly("/dev/dri/renderD152", "/dev/dri/renderD160", "/dev/kfd");
    } finally {
      bed.run("scancel", holder).succeeded();
    }
  }

  @Test
  void eachTaskSeesItsOwnGpu() {
    run(
        """
        resources: {tasks: 2}
        gpus: {count: 1, per: task, model: mi325x}
        launcher: srun
        container: localhost/busybox
        shell: ls /dev/dri >seen$SLURM_PROCID
        """);
    assertThat(List.of(bed.read("seen0"), bed.read("seen1")))
        .doesNotHaveDuplicates()
        .allMatch(seen -> seen.matches("renderD\\d+\n"));
  }

  @Test
  void aComponentsGpusReachItsContainers() {
    run(
        """
        slurm:
          constraint: nvidia
          components: [{resources: {tasks: 1}, gpus: {count: 2, model: mi325x}}]
        container: localhost/busybox
        steps:
          - {shell: ls /dev/dri | wc -l >own, slurm: {components: 1}}
          - {shell: ls /dev/dri | wc -l >>all || true, launcher: srun}
        """);
    assertThat(bed.read("own")).isEqualTo("2\n");
    assertThat(bed.read("all").lines()).containsExactlyInAnyOrder("0", "2");
  }

  @Test
  void noContainerOutlivesItsJobEvenIfTheProgramIgnoresTheSignal() {
    String id =
        submit(
            """
            container: localhost/busybox
            resources: {tasks: 2}
            steps:
              - {parallel: true, shell: "trap '' TERM; touch up-a; sleep 600"}
              - {parallel: true, launcher: srun, pmi: pmi2, shell: "trap '' TERM; touch up-$SLURM_PROCID; sleep 600"}
            """);
    TestBed.await(
        "three containers", () -> Stream.of("up-a", "up-0", "up-1").allMatch(this::exists));
    assertThat(containersOf(id)).hasSize(3);
    bed.run("scancel", id).succeeded();
    assertThat(bed.awaitSlurm(id)).startsWith("CANCELLED");
    TestBed.await("the containers to go", () -> containersOf(id).isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"podman,rank", "podman,job", "apptainer,rank", "apptainer,job"})
  void anyTextArrivesInAJob(String engine, String scope) {
    ContainerSpec.Builder container =
        ContainerSpec.builder(engine.equals("podman") ? BUSYBOX : BUSYBOX_FOLDER)
            .scope(ContainerSpec.Scope.valueOf(scope.toUpperCase(Locale.ROOT)));
    JobSpec.Builder job = JobSpec.builder("text").stdout("out").stderr("err");
    AwkwardContainer.env().forEach(job::env);
    int count = 0;
    for (Map.Entry<String, String> mount : AwkwardContainer.mounts(bed).entrySet()) {
      job.env("SOURCE" + count, mount.getKey());
      container.mount(Word.env("SOURCE" + count++), mount.getValue());
    }
    List<Word> command = AwkwardContainer.command().stream().map(Word::text).toList();
    job.container(container.build())
        .step(
            Step.builder("sh")
                .command(command)
                .launcher(scope.equals("rank") ? Launcher.SRUN : Launcher.AUTO)
                .build());
    String end = bed.awaitSlurm(bed.sbatch(Slurm.create().batch(job.build()).main().text()));
    assertThat(end).as(bed.read("err")).isEqualTo("COMPLETED 0:0");
    AwkwardContainer.assertArrived(bed.read("out"));
  }

  @ParameterizedTest
  @CsvSource({
    BUSYBOX + ",rank",
    BUSYBOX + ",job",
    BUSYBOX_FOLDER + ",step",
    BUSYBOX_FOLDER + ",job"
  })
  void declaredVariablesRowsFilesAndFailuresCrossTheBorder(String image, String scope) {
    bed.write("in", "input\n");
    String id =
        submit(
            """
            rows: [{size: a b}]
            env: {JOB: j, BOTH: job}
            container: {image: IMAGE, scope: SCOPE, env: {OWN: o}, mounts: "${PWD}"}
            steps:
              - shell: echo "$JOB $BOTH $OWN $JOBWRIGHT_ROW_size $SIZE $USE $(cat)" >seen
                env: {BOTH: step, SIZE: "${row.size}", USE: "${LOGNAME}"}
                stdin: in
              - shell: (exit 5) | cat
              - command: touch too-far
            """
                .replace("IMAGE", image)
                .replace("SCOPE", scope));
    assertThat(bed.awaitSlurm(id)).as(this::log).isEqualTo("FAILED 5:0");
    assertThat(bed.read("seen")).isEqualTo("j step o a b a b tester input\n");
    assertThat(exists("too-far")).isFalse();
  }

  @Test
  void anArraysIndexAndTheVariablesThatShellCodeNamesCrossTheBorder() {
    run(
        """
        array: 4-4
        container: localhost/busybox
        shell: echo $SLURM_JOB_NAME $(env | grep TASK_ID)
        """);

    assertThat(log()).isEqualTo("job SLURM_ARRAY_TASK_ID=4\n");
  }

  @Test
  void aScriptThatIsPipedToBashRunsAllItsSteps() {
    JobSpec job =
        parse("{container: localhost/busybox, steps: [command: echo one, command: echo two]}");

    assertThat(bed.run(Bash.create().script(job).main().text(), List.of("bash")).succeeded())
        .isEqualTo("one\ntwo\n");
  }

  @Test
  void oneContainerHoldsSetUpAndAllSteps() {
    run(
        Processes.read(Project.example("containers/whole-job.yaml"))
            .replaceAll("docker.io/\\S+", BUSYBOX));
    assertThat(bed.read("result.txt")).matches("made by job \\d+\n");
  }

  @ParameterizedTest
  @CsvSource({
    BUSYBOX + ",rank,auto,command",
    BUSYBOX + ",rank,srun,command",
    BUSYBOX + ",job,auto,command",
    BUSYBOX + ",rank,auto,shell",
    Userland.IMAGE + ",job,auto,shell",
    BUSYBOX_FOLDER + ",rank,auto,command",
    Userland.FOLDER + ",rank,auto,shell"
  })
  void theWarningSignalReachesTheProgram(String image, String scope, String launcher, String kind) {
    Userland.install(bed);
    bed.write(
        "listen",
        """
        #!/bin/sh
        trap 'touch saved; exit 0' USR1
        touch up
        for i in $(seq 90); do sleep 1; done
        exit 1
        """);
    String id =
        submit(
            "resources: {time: 1h}\nslurm: {signal: {name: USR1, before: 1m}}\n"
                + ("container: {image: "
                    + image
                    + ", scope: "
                    + scope
                    + "}\nlauncher: "
                    + launcher
                    + "\n")
                + (kind.equals("shell") ? "shell: ./listen && echo on\n" : "command: ./listen\n"));
    TestBed.await("the program", () -> exists("up"));
    bed.run("scancel", "--batch", "--signal=USR1", id).succeeded();
    assertThat(bed.awaitSlurm(id)).as(this::log).isEqualTo("COMPLETED 0:0");
    assertThat(exists("saved")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {Userland.IMAGE, Userland.FOLDER})
  void ranksFindEachOtherHoweverTheyAreStarted(String image) {
    Userland.install(bed);
    bed.write(
        "sum.c",
        """
        #include <mpi.h>
        #include <stdio.h>
        static char large[1 << 22], name[MPI_MAX_LIBRARY_VERSION_STRING];
        int main(void) {
          int rank, size, length;
          MPI_Init(0, 0);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          MPI_Comm_size(MPI_COMM_WORLD, &size);
          MPI_Bcast(large, sizeof large, MPI_CHAR, 0, MPI_COMM_WORLD);
          MPI_Get_library_version(name, &length);
          if (rank == 0) printf("world %d %.5s\\n", size, name);
          return MPI_Finalize();
        }
        """);
    bed.run("sh", "-c", "mpicc.openmpi sum.c -o open && mpicc.mpich sum.c -o mpich").succeeded();
    String steps =
        """
        container: IMAGE
        steps:
          - {command: ./open, mpi: openmpi}
          - {command: ./mpich, mpi: mpich}
        """
            .replace("IMAGE", image);
    assertThat(worlds(run("resources: {nodes: 2, tasks: 3}\n" + steps)))
        .containsExactly("world 3 Open ", "world 3 MPICH");
    for (String scope : List.of("rank", "step", "job")) {
      String yaml =
          "resources: {nodes: 1, tasks: 2}\n"
              + steps.replace(image, "{image: " + image + ", scope: " + scope + "}");
      String output =
          scope.equals("rank")
              ? bed.run("bash", "-c", Bash.create().script(parse(yaml)).main().text()).succeeded()
              : run(yaml);
      assertThat(worlds(output))
          .as("mpirun, scope %s", scope)
          .containsExactly("world 2 Open ", "world 2 MPICH");
    }
  }

  @Test
  void aNodeWithoutTheLoginNodesRuntimeDirectoryStillRunsContainers() {
    // A user of the test's own, since the test bed's has a runtime directory for good.
    String prepare =
        """
        id visitor || useradd --create-home visitor
        install -d -o visitor -m 700 "/run/user/$(id -u visitor)"
        runuser -u visitor -- env -C / XDG_RUNTIME_DIR="/run/user/$(id -u visitor)" podman load -i /tmp/busybox.tar
        rm -rf --one-file-system "/run/user/$(id -u visitor)"
        """;
    bed.runAsRoot("sh", "-ec", prepare).succeeded();
    Path script =
        bed.write(
            "job.sh",
            Bash.create()
                .script(parse("{container: localhost/busybox, command: echo ran}"))
                .main()
                .text());
    assertThat(
            bed.runAsRoot(
                    "runuser", "-u", "visitor", "--", "podman", "run", "--rm", BUSYBOX, "true")
                .status())
        .isNotZero();
    assertThat(
            bed.runAsRoot(
                    "runuser",
                    "-u",
                    "visitor",
                    "--",
                    "env",
                    "XDG_RUNTIME_DIR=/run/user/absent",
                    script.toString())
                .succeeded())
        .isEqualTo("ran\n");
  }

  private static List<String> worlds(String output) {
    return output.lines().filter(line -> line.startsWith("world")).toList();
  }

  private List<String> containersOf(String id) {
    return bed.run("podman", "ps", "--all", "--quiet", "--filter=name=^jobwright-" + id + "-")
        .succeeded()
        .lines()
        .toList();
  }

  private boolean exists(String name) {
    return Files.exists(bed.directory().resolve(name));
  }

  private String log() {
    return bed.read("log");
  }

  private String run(String yaml) {
    assertThat(bed.awaitSlurm(submit(yaml))).as(this::log).isEqualTo("COMPLETED 0:0");
    return log();
  }

  private String submit(String yaml) {
    return bed.sbatch(Slurm.create().batch(parse(yaml)).main().text(), "--output=log");
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
