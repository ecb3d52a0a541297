package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's size, its tasks' ranks, threads, binding and wrappers, as far as bash alone shows. */
class TaskSettingsTest {
  @TempDir Path directory;

  @Test
  void aScriptOnOneMachineHasOneNode() throws IOException {
    String out =
        run(
            """
            resources: {nodes: 2, tasksPerNode: 3, cpusPerTask: 4}
            env: {SIZE: "${job.nodes} ${job.tasks} ${job.cpusPerTask}"}
            command: [test, "${SIZE} ${job.firstNode}", "=", "1 6 4 ${node.name}"]
            """);

    assertThat(out).isEmpty();
  }

  @Test
  void eachTaskOfAnArrayHasItsOwnPort() throws IOException {
    assertThat(run("{array: 0-19, command: [echo, '${job.port}']}").lines().map(Integer::valueOf))
        .hasSize(20)
        .doesNotHaveDuplicates()
        .allSatisfy(port -> assertThat(port).isBetween(20000, 28999));
  }

  @Test
  void withoutALauncherEveryRankIsZero() throws IOException {
    run(
        """
        steps:
          - shell: echo "$RANKS"
            env: {RANKS: "${task.rank}${task.localRank}${node.rank}"}
            stdout: out.${task.rank}
        """);

    assertThat(directory.resolve("out.0")).hasContent("000");
  }

  @Test
  void threadsOverruleTheJobsVariablesAndYieldToTheSteps() throws IOException {
    String out =
        run(
            """
            resources: {cpusPerTask: 6}
            env: {OMP_NUM_THREADS: "1"}
            steps:
              - shell: echo "$OMP_NUM_THREADS $OPENBLAS_NUM_THREADS $MKL_NUM_THREADS $COPY"
                threads: auto
                env: {MKL_NUM_THREADS: "2", COPY: "${OMP_NUM_THREADS}"}
              - {command: [printenv, OMP_NUM_THREADS], threads: 3}
              - {command: [printenv, OMP_NUM_THREADS]}
            """);

    assertThat(out).isEqualTo("6 6 2 6\n3\n1\n");
  }

  @Test
  void wrappersNestByLayerAndThenInOrder() throws IOException {
    Files.writeString(directory.resolve("say"), "echo \"$1\"; shift; exec \"$@\"");

    String out =
        run(
            """
            shell: echo program
            wrap:
              - {command: [sh, say, "first $x"]}
              - {command: [sh, say, container], around: container}
              - {command: [sh, say, second]}
              - {command: [sh, say, launcher], around: launcher}
            """);

    assertThat(out.lines())
        .containsExactly("launcher", "container", "first $x", "second", "program");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          env: {A: '${task.rank}'} |                                                   | env.A
          stdout: '${node.rank}'   |                                                   | stdout
          stdout: 'n${job.nodes}'  |                                                   | stdout
          workdir: '${task.rank}'  |                                                   | workdir
          name: a | workdir: 'd${task.rank}'                                           | steps[0].workdir
          name: a | stdin: 'd${task.localRank}'                                        | steps[0].stdin
          name: a | env: {A: '${task.rank}'}, workdir: 'd${A}'                         | steps[0].workdir
          name: a | launcherOptions: ['--x=${task.rank}']                              | steps[0].launcherOptions[0]
          name: a | wrap: {command: [x, '${task.rank}'], around: launcher}             | steps[0].wrap[1]
          name: a | stdout: 'log${task.localRank}'                                     | steps[0].stdout
          name: a | stderr: 'log${node.rank}'                                          | steps[0].stderr
          name: a | env: {A: '${task.rank}'}, debugger: ddt                            | steps[0].env.A
          name: a | threads: 2, env: {OMP_NUM_THREADS: '3'}                            | steps[0].threads
          name: a | launcher: mpirun, bind: {cpu: cores}, launcherOptions: [--bind-to, numa] | steps[0].launcherOptions
          """)
  void isRefusedOnEveryTarget(String jobKeys, String stepKeys, String field) {
    JobSpec job =
        parse(
            "{%s, resources: {nodes: 1, tasks: 2}, steps: [{command: a, mpi: openmpi, %s}]}"
                .formatted(jobKeys, stepKeys == null ? "" : stepKeys));

    for (Target target : List.of(Target.SLURM, Target.CONDOR, Target.SHELL)) {
      assertThat(Renderer.create().check(job, target))
          .as("on %s", target)
          .filteredOn(Diagnostic::isError)
          .extracting(Diagnostic::field)
          .contains(field);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"${job.firstNode}", "${node.rank}"})
  void theParallelUniverseTellsNoNodeOfTheOthers(String reference) {
    String yaml =
        "{resources: {nodes: %d}, condor: {commands: {universe: parallel}}, command: [a, '%s']}";

    assertThat(Renderer.create().check(parse(yaml.formatted(2, reference)), Target.CONDOR))
        .anyMatch(found -> found.isError() && found.message().contains(reference));
    assertThat(Renderer.create().check(parse(yaml.formatted(1, reference)), Target.CONDOR))
        .noneMatch(Diagnostic::isError);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM  | gpus: 1, launcher: srun, bind: {cpu: cores, gpu: closest}         | ''
          SLURM  | launcher: srun, bind: {gpu: closest}                              | bind.gpu
          CONDOR | gpus: 1, mpi: openmpi, bind: {gpu: closest}                       | bind.gpu
          CONDOR | gpus: 1, mpi: openmpi, bind: {gpu: none}                          | ''
          SHELL  | mpi: craympich, bind: {cpu: cores}                                | bind.cpu
          SHELL  | array: 0-3, bind: {cpu: cores}                                    | bind.cpu
          SLURM  | array: 0-3, bind: {cpu: cores}                                    | ''
          SLURM  | container: {image: i/j, engine: docker}, bind: {cpu: cores}       | bind.cpu
          """)
  void aBindingThatWouldNotHoldDrawsAWarning(Target target, String keys, String field) {
    List<String> fields =
        Renderer.create().render(parse("{command: a, " + keys + "}"), target).warnings().stream()
            .map(Diagnostic::field)
            .filter(name -> name.contains("bind"))
            .distinct()
            .toList();

    assertThat(String.join(" ", fields)).isEqualTo(field);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", container: /image", ", container: {image: /image, scope: step}"})
  void scriptsPassShellCheck(String container) {
    JobSpec job =
        parse(
            """
            resources: {nodes: 1, tasks: 2}
            steps:
              - {command: [a, "${job.port}", "${job.firstNode}", "${job.tasks}", "${node.rank}"],
                 mpi: mpich, threads: auto, env: {A: "${task.localRank}"}, stdout: "${task.rank}" %s}
              - {command: b, bind: {cpu: cores}, threads: 2, wrap: [nice]}
            """
                .formatted(container));

    for (Target target : List.of(Target.SLURM, Target.SHELL)) {
      Processes.assertPassesShellCheck(Renderer.create().render(job, target).main().text());
    }
  }

  private String run(String yaml) throws IOException {
    String script = Renderer.create().render(parse(yaml), Target.SHELL).main().text();
    Files.writeString(directory.resolve("job.sh"), script);
    return Processes.run(directory, Map.of(), "", List.of("bash", "job.sh")).succeeded();
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
