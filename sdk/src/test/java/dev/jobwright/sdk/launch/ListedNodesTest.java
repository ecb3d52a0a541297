package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs scripts for Grid Engine and PBS on lists of nodes that the test bed cannot give. */
class ListedNodesTest {
  private static final Site SITE =
      SpecFiles.create()
          .parseSite(
              "site.yaml",
              """
              kind: site
              gridengine:
                gpus: {name: gpu, per: node}
                parallelEnvironments: [{name: mpi, allocationRule: fill_up}]
              """);

  /** Stands in for Hydra and for PALS, and prints its options and its hosts. */
  private static final String LAUNCHER =
      """
      #!/bin/bash
      [[ $1 != --version ]] || exec echo HYDRA mpiexec version
      words=("$@")
      for i in "${!words[@]}"; do
        [[ ${words[i]} != --hostfile ]] || words[i + 1]=$(paste -sd+ "${words[i + 1]}")
      done
      echo "${words[*]}" $([[ -z $HYDRA_HOST_FILE ]] || cat "$HYDRA_HOST_FILE") >>launched
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a 4,b 2     | tasks: 3, cpusPerTask: 2 |                           | -n 3 x a:2 b:1
          a 1,b 2,a 1 | tasks: 4                 |                           | -n 4 x a:2 b:2
          a 1,b 7     | tasks: 2, cpusPerTask: 4 |                           | -n 2 x b:2
          a 4,b 4     | tasks: 4, cpusPerTask: 2 | tasks: 3                  | -n 3 x a:2 b:1
          a 4,b 4     | tasks: 4, cpusPerTask: 2 | tasks: 6, cpusPerTask: 1  | -n 6 x a:4 b:2
          a 4,b 4     | tasks: 8                 | tasks: 2, cpusPerTask: 4  | -n 2 x a:1 b:1
          a 4,b 4,c 4 | tasks: 12                | tasks: 5, nodes: 2        | -n 5 x a:3 b:2
          a 1,b 4,c 3 | tasks: 8                 | nodes: 2, tasksPerNode: 3 | -n 6 x b:3 c:3
          a 4,b 4     | tasks: 8                 | tasksPerNode: 1           | x a:1 b:1
          """)
  void slotsBecomeRanks(String slots, String job, String step, String launched) throws Exception {
    String yaml =
        "{resources: {%s}, steps: [{mpi: mpich, command: [x], resources: {%s}}]}"
            .formatted(job, step == null ? "" : step);

    run(yaml, Target.GRIDENGINE, slots);

    assertThat(read("launched")).containsExactly(launched);
  }

  @Test
  void aTaskThatFitsOnNoNodeRunsWithAWarning() throws Exception {
    String yaml = "{name: j, resources: {tasks: 2, cpusPerTask: 2}, mpi: mpich, command: [x]}";

    run(yaml, Target.GRIDENGINE, "a 3,b 1");

    assertThat(read("launched")).containsExactly("-n 2 x a:2");
    assertThat(read("j.o7")).contains("The tasks on a have 4 CPUs, the job only 3.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nodes: 2, tasksPerNode: 32, cpusPerTask: 4 |                        | -n 64 --ppn 32 --depth 4 --cpu-bind depth x
          nodes: 2, tasksPerNode: 4                  |                        | -n 8 --ppn 4 x
          nodes: 2, tasksPerNode: 4                  | bind: {cpu: cores}     | -n 8 --ppn 4 --depth 1 --cpu-bind depth x
          nodes: 2, tasksPerNode: 4, cpusPerTask: 2  | bind: {cpu: none}      | -n 8 --ppn 4 --cpu-bind none x
          nodes: 2, tasksPerNode: 4                  | resources: {tasks: 3}  | -n 3 --ppn 3 --hostfile a x
          nodes: 2, tasks: 5                         |                        | -n 5 --ppn 3 --hostfile a+b x
          """)
  void palsIsToldRanksAndDepth(String job, String step, String launched) throws Exception {
    String yaml =
        "{resources: {%s}, steps: [{mpi: craympich, command: [x], %s}]}"
            .formatted(job, step == null ? "" : step);

    run(yaml, Target.PBS, "a,b");

    assertThat(read("launched")).containsExactly(launched);
  }

  @Test
  void aContainerGetsTheGpusOfAResourceMap() throws Exception {
    Files.writeString(folder.resolve("podman"), "#!/bin/sh\necho \"$@\" >>launched\n");
    String yaml =
        "{name: j, gpus: {count: 2, vendor: nvidia}, container: {image: localhost/i, engine:"
            + " podman}, command: [x]}";

    run(yaml, Target.GRIDENGINE, "a 1", "SGE_HGR_gpu=gpu1 gpu3");

    assertThat(String.join(" ", read("launched")))
        .contains("--device=nvidia.com/gpu=1 --device=nvidia.com/gpu=3");
    assertThat(read("j.o7")).isEmpty();

    run(yaml, Target.GRIDENGINE, "a 1");

    assertThat(String.join(" ", read("launched"))).contains("--device=nvidia.com/gpu=all");
    assertThat(read("j.o7")).singleElement().asString().contains("has not said which GPUs");
  }

  @ParameterizedTest
  @EnumSource(names = {"GRIDENGINE", "PBS"})
  void whatCannotRunAsWrittenIsReported(Target target) {
    assertThat(problems("{launcher: srun, command: [x]}", target))
        .contains("steps[0].launcher unsupported");
    assertThat(problems("{mpi: mpich, resources: {tasks: 5}, command: [x]}", target))
        .contains("steps[0].resources conflict");
    assertThat(problems("{command: [x]}", target)).contains("resources unused-tasks");
    String whole = "{mpi: mpich, parallel: true, command: [x]}";
    assertThat(problems(whole + ", " + whole, target)).contains("steps[1].resources not-enforced");
  }

  @ParameterizedTest
  @EnumSource(names = {"GRIDENGINE", "PBS"})
  void everyLaunchPassesShellCheck(Target target) {
    String yaml =
        """
        resources: {tasks: 4}
        scratch: true
        steps:
          - {mpi: openmpi, command: [x, '${node.rank}', '${job.nodes}', '${job.port}']}
          - {mpi: craympich, command: [x]}
          - {launcher: torchrun, command: [x]}
          - {translate: {from: mpich, to: openmpi, targetRoot: /o, form: mpirun, root: /w}, command: [x]}
        """;
    String script = Renderer.at(SITE).render(parse(yaml), target).main().text();

    assertThat(script).containsPattern("direct_openmpi \\|\\| exit[^)]*/w/bin/mpirun");
    assertThat(script.lines().filter(line -> line.length() > 120)).isEmpty();
    Processes.assertPassesShellCheck(script);
  }

  private static List<String> problems(String steps, Target target) {
    List<Diagnostic> all =
        Renderer.at(SITE).check(parse("{resources: {tasks: 4}, steps: [" + steps + "]}"), target);
    return all.stream().map(problem -> problem.field() + " " + problem.code()).toList();
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }

  private void run(String yaml, Target target, String nodes, String... variables)
      throws IOException {
    Files.writeString(
        folder.resolve("job"), Renderer.at(SITE).render(parse(yaml), target).main().text());
    Files.writeString(folder.resolve("nodes"), nodes.replace(',', '\n') + "\n");
    Files.writeString(folder.resolve("mpirun"), LAUNCHER);
    Files.writeString(folder.resolve("mpiexec"), LAUNCHER);
    String start =
        """
        chmod +x ./*
        export PATH=$PWD:$PATH TMPDIR=$PWD {JOB_ID,PBS_JOBID}=7 {SGE,PBS}_O_WORKDIR=$PWD
        export {PE_HOSTFILE,PBS_NODEFILE}=$PWD/nodes
        env -u CUDA_VISIBLE_DEVICES -u ROCR_VISIBLE_DEVICES "$@" bash job
        """;
    Stream<String> shell = Stream.of("bash", "-c", start, "bash");
    Outcome outcome =
        Processes.run(folder, Stream.concat(shell, Stream.of(variables)).toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.toString()).isZero();
  }

  private List<String> read(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }
}
