package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.CondorPool;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ranks, threads, CPUs and wrappers that each task really gets. */
class TaskSettingsIT {
  private static final String INTEL = "{implementation: intelmpi, root: /opt/intel-mpi}";

  /** Its arguments and variables hold the ranks, beside text that a shell could misread. */
  private static final String REPORT =
      """
      steps:
        - command: [sh, -c, 'echo "$1|$RANKS|$WRAPPED|$OMP_NUM_THREADS|$2"; echo error >&2', sh,
                    "${job.nodes} ${job.tasks} * '$x ${LOCAL}", "${job.firstNode}:${job.port}"]
          env: {LOCAL: "${task.localRank}", RANKS: "${task.rank} ${LOCAL} ${node.rank}"}
          wrap: [env, "WRAPPED=${task.rank}${task.rank}"]
          threads: auto
          stdout: out ${task.rank}
          stderr: err ${node.rank}-${task.localRank}
      """;

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "launcher: srun",
        "launcher: srun; container: localhost/busybox",
        "launcher: srun; container: /opt/images/busybox",
        "launcher: mpirun; mpi: openmpi",
        "launcher: mpirun; mpi: mpich",
        "launcher: mpirun; mpi: " + INTEL
      })
  void onTwoNodes(String keys) {
    run(Target.SLURM, "resources: {nodes: 2, tasksPerNode: 2, cpusPerTask: 3}\n" + report(keys));

    assertReports(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CONDOR | mpi: openmpi
          SHELL  | mpi: mpich; container: /opt/images/busybox
          SHELL  | mpi: openmpi; container: {image: FOLDER, scope: step}
          SHELL  | mpi: mpich; container: {image: IMAGE, scope: step}
          SLURM  | mpi: openmpi; container: {image: IMAGE, scope: job}
          CONDOR | mpi: mpich; container: {image: FOLDER, scope: job}
          """)
  void onOneNode(Target target, String given) {
    Userland.install(bed);
    String keys = given.replace("FOLDER", Userland.FOLDER).replace("IMAGE", Userland.IMAGE);
    run(target, "resources: {nodes: 1, tasks: 2, cpusPerTask: 3}\n" + report(keys));

    assertReports(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SLURM", "CONDOR"})
  void eachTaskOfAnArrayHasItsOwnPort(Target target) {
    run(target, "{array: 0-1, stdout: 'port${array.index}', command: [echo, '${job.port}']}");

    assertThat(List.of(bed.read("port0"), bed.read("port1")))
        .doesNotHaveDuplicates()
        .allMatch(port -> port.matches("2[0-8]\\d{3}\n"));
  }

  @Test
  void aHeterogeneousJobCountsAllItsComponents() {
    run(
        Target.SLURM,
        """
        resources: {nodes: 1, tasks: 2, cpusPerTask: 2}
        slurm: {components: [{resources: {nodes: 1, tasks: 1, cpusPerTask: 3}}]}
        stdout: log
        steps:
          - command: [echo, "${job.nodes} ${job.tasks} ${task.rank} ${node.rank}"]
            launcher: srun
          - {command: [printenv, OMP_NUM_THREADS], threads: auto, slurm: {components: [1]}}
        """);

    assertThat(bed.read("log").lines())
        .containsExactlyInAnyOrder("2 3 0 0", "2 3 1 0", "2 3 2 1", "3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpi: openmpi", "mpi: mpich", "mpi: " + INTEL, "launcher: none"})
  void aBoundTaskGetsAllItsCpusAndNoMore(String launch) {
    int all = Integer.parseInt(bed.run("nproc").succeeded().strip());
    assumeTrue(all > 1, "one CPU cannot be divided");
    String step = "{command: [nproc], bind: {cpu: %s}, resources: {cpusPerTask: %d}, %s}";

    String out =
        run(
            Target.SHELL,
            "steps: [%s, %s, %s]"
                .formatted(
                    step.formatted("threads", 1, launch),
                    step.formatted("threads", 2, launch),
                    step.formatted("none", 1, launch)));

    assertThat(out).isEqualTo("1\n2\n" + all + "\n");
  }

  @Test
  void srunIsToldTheBinding() {
    run(
        Target.SLURM,
        """
        resources: {nodes: 1, tasks: 2}
        gpus: {count: 1, per: task, model: v100}
        stdout: log
        steps:
          - {command: [printenv, CUDA_VISIBLE_DEVICES], launcher: srun, bind: {gpu: none}}
          - {command: [printenv, SLURM_CPU_BIND_TYPE], launcher: srun, bind: {cpu: sockets}}
        """);

    assertThat(bed.read("log").lines()).containsExactly("0,1", "0,1", "sockets", "sockets");
  }

  @Test
  void eachWrapperRunsAtItsLayer() {
    bed.write(
        "where",
        """
        #!/bin/sh
        if [ -x /bin/bash ]; then echo "$1 on the node"; else echo "$1 in the image"; fi
        shift; exec "$@"
        """);
    run(
        Target.SLURM,
        """
        resources: {nodes: 1, tasks: 2}
        stdout: log
        stderr: errors
        container: localhost/busybox
        mpi: openmpi
        shell: "true"
        wrap:
          - {command: [./where, launcher], around: launcher}
          - {command: [./where, "container ${task.rank}"], around: container}
          - {command: [./where, "program ${task.rank}"]}
        """);

    assertThat(bed.read("log").lines())
        .containsExactlyInAnyOrder(
            "launcher on the node",
            "container 0 on the node",
            "container 1 on the node",
            "program 0 in the image",
            "program 1 in the image");
  }

  @Test
  void oneCommandOnHtCondorKeepsItsSettings() {
    run(
        Target.CONDOR,
        "{stdout: log, command: [printenv, OMP_NUM_THREADS, A], threads: 1, wrap: [env, A=b],"
            + " resources: {cpusPerTask: 2}}");

    assertThat(bed.read("log")).isEqualTo("1\nb\n");
  }

  @Test
  void aWrapperTravelsToANodeOfHtCondor() {
    bed.write("where", "#!/bin/sh\nexec \"$@\" \"$PWD\"\n");
    run(
        Target.CONDOR,
        "{stdout: log, command: [echo], wrap: [./where], condor: {transfer: always}}");

    assertThat(bed.read("log")).contains("/execute/");
  }

  private static String report(String keys) {
    return REPORT + keys.replace("; ", "\n").indent(4);
  }

  /** Each node has two tasks, and all name one address. */
  private void assertReports(int nodes) {
    String first = bed.read("out 0");
    String address = first.substring(first.lastIndexOf('|') + 1);
    assertThat(address).matches("(amd1|head)[\\w.]*:2[0-8]\\d{3}\n");
    for (int rank = 0; rank < nodes * 2; rank++) {
      int local = rank % 2;
      int node = rank / 2;
      assertThat(bed.read("out " + rank))
          .isEqualTo(
              "%d %d * '$x %d|%d %d %d|%d%d|3|%s",
              nodes, nodes * 2, local, rank, local, node, rank, rank, address);
      assertThat(bed.read("err " + node + "-" + local)).endsWith("error\n");
    }
  }

  /** Runs the job to its end, and gives what a shell script has printed. */
  private String run(Target target, String yaml) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);
    Artifacts files = Renderer.create().render(job, target);
    files.files().forEach(file -> bed.write(file.name(), file.text()));
    String main = files.main().name();
    if (target == Target.SHELL) {
      return bed.run("bash", main).succeeded();
    }
    if (target == Target.SLURM) {
      bed.run("sbatch", "--wait", main).succeeded();
    } else {
      CondorPool pool = new CondorPool(bed);
      assertThat(pool.ended(pool.submit(main), "ExitCode")).containsOnly("0");
    }
    return "";
  }
}
