package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.findings;
import static dev.jobwright.slurm.Samples.job;
import static dev.jobwright.slurm.Samples.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that Slurm accepts, and would not run as they were meant. */
class StepWarningsTest {
  private static Step.Builder srun() {
    return Step.builder("./solver").launcher(Launcher.SRUN);
  }

  private static Step parallel(Resources.Builder resources) {
    return srun().resources(resources.build()).parallel(true).build();
  }

  private static Resources.Builder oneTask() {
    return Resources.builder().tasks(1);
  }

  @ParameterizedTest
  @CsvSource({
    "--cpu-bnd=cores, did you mean --cpu-bind?",
    "-cpu-bind=cores, did you mean --cpu-bind?",
    "cpu-bind=cores, did you mean --cpu-bind?",
    "--cpu-bind cores, its own item",
    "--array=1-2, slurm.options",
    "--cpu-bind, --cpu-bind=VALUE"
  })
  void aLauncherOptionThatSrunWouldMisreadGetsItsRemedy(String option, String remedy) {
    assertThat(Slurm.create().check(job(srun().launcherOptions(option).build()).build()))
        .singleElement()
        .asString()
        .contains("warning", "launcherOptions[0]", remedy);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--cpu-bind cores",
        "--cpu-b=cores",
        "-l -n 2 -K1",
        "--comment --x",
        "numactl --m"
      })
  void optionsThatSrunTakesDrawNoWarning(String options) {
    assertThat(findings(job(srun().launcherOptions(options.split(" ", -1)).build()))).isEmpty();
  }

  @Test
  void theUserDecidesWhetherAFailedRankEndsTheOthers() {
    Step step = srun().mpi(Mpi.Implementation.MPICH).launcherOptions("-K0").build();
    assertThat(script(job(step).tasks(2))).contains("-K0").doesNotContain("--kill-on-bad-exit");
  }

  @ParameterizedTest
  @CsvSource({
    "--rdzv-endpoint=${node.name}:29517, 2, true",
    "--master_addr=${node.name}, 2, true",
    "tcp://${SLURMD_NODENAME}:${PORT}, 2, true",
    "--rdzv-endpoint=${node.name}:29517, 1, false",
    "--listen=${node.name}:8080, 2, false",
    "--log=${node.name}.txt, 2, false"
  })
  void aMeetingPointThatDiffersOnEachNodeIsWarnedOf(String argument, int nodes, boolean warned) {
    assertThat(findings(job(srun().arg(Word.parse(argument)).build()).nodes(nodes)))
        .isEqualTo(warned ? List.of("warning steps[0].command run-time-value") : List.of());
  }

  @Test
  void aWorkdirOnTheNodesOwnDiskIsWarnedOf() {
    Word made = Word.parse("/tmp/run-${job.id}");
    for (Word workdir : List.of(made, Word.env("TMPDIR"))) {
      assertThat(findings(job().workdir(workdir).inputFile("in").outputFile("out")))
          .containsExactlyInAnyOrder("warning files.in ignored", "warning files.out ignored");
    }
    assertThat(findings(job(srun().build()).workdir(made).nodes(2)))
        .containsExactly("warning workdir not-enforced");
    OutputFile kept = OutputFile.of("out").withDestination("/home/me/out");
    assertThat(findings(job().workdir(made).inputFile("/home/me/in").outputFile(kept))).isEmpty();
    assertThat(findings(job().workdir("/tmpl").inputFile("in").outputFile("out"))).isEmpty();
  }

  @Test
  void parallelStepsThatDoNotFitTogetherAreWarnedOf() {
    Step task = parallel(oneTask());
    Step gpu = parallel(oneTask().gpus(GpuRequest.perTask(1)));
    Step memory = parallel(oneTask().memory(Memory.ofGibibytes(2)));
    Step node = parallel(oneTask().exclusive(true));
    assertThat(
            List.of(
                job(task, task).tasks(1),
                job(gpu, gpu).nodes(1).tasks(2).gpus(GpuRequest.perNode(1)),
                job(memory, memory).nodes(1).tasks(2).memory(Memory.ofGibibytes(3)),
                job(node, node).resources(Resources.builder().nodes(1).exclusive(true).build())))
        .allSatisfy(
            job -> assertThat(findings(job)).containsExactly("warning steps[1].parallel conflict"));
    assertThat(findings(job(task, task, Step.of("true"), task, task).tasks(2))).isEmpty();
  }

  @Test
  void aStepThatCannotHaveWholeNodesIsWarnedOf() {
    Resources exclusive = Resources.builder().exclusive(true).build();
    Step sized = srun().resources(exclusive.toBuilder().cpusPerTask(2).build()).build();
    assertThat(List.of(job(srun().resources(exclusive).build()), job(sized).resources(exclusive)))
        .allSatisfy(
            job ->
                assertThat(findings(job))
                    .containsExactly("warning steps[0].resources.exclusive not-enforced"));
  }

  @Test
  void gpusPerTaskThatNothingBindsAreWarnedOf() {
    Step more = srun().resources(Resources.builder().tasks(4).cpusPerTask(1).build()).build();
    assertThat(findings(job(more).nodes(1).tasks(2).cpusPerTask(2).gpus(GpuRequest.perTask(1))))
        .containsExactly("warning steps[0].gpus not-enforced");
  }

  @Test
  void aStepsMemoryIsComparedWithTheJobsInAnotherUnit() {
    Step step = srun().resources(oneTask().memory(Memory.ofGibibytes(3)).build()).build();
    Resources.Builder perCpu = oneTask().memory(MemoryRequest.perCpu(Memory.ofGibibytes(1)));
    assertThat(findings(job(step).resources(perCpu.cpusPerTask(2).build())))
        .containsExactly("warning steps[0].resources.memory conflict");
    assertThat(findings(job(step).resources(perCpu.cpusPerTask(3).build()))).isEmpty();
  }

  @Test
  void anSrunInShellCodeGetsTheCpusPerTaskUnderTheNameThatSlurm22Reads() {
    assertThat(script(job(Step.shell("srun ./solver")).cpusPerTask(4)))
        .contains("export SRUN_CPUS_PER_TASK=");
    assertThat(script(job(Step.shell("srun true; mpirun ./solver")).cpusPerTask(4)))
        .doesNotContain("SRUN_CPUS_PER_TASK");
  }

  @Test
  void aVariableThatSaysTheOppositeOfTheJobIsWarnedOf() {
    JobSpec job = job().with(SlurmOptions.builder().requeue(false).build()).build();
    assertThat(findings(Slurm.create().checkEnvironment(job, Map.of("SBATCH_REQUEUE", "1"))))
        .containsExactly("warning slurm.requeue conflict");
    assertThat(Slurm.create().checkEnvironment(job, Map.of("SBATCH_NO_REQUEUE", "1"))).isEmpty();
  }

  @Test
  void onlyLogsThatNoOtherJobHasWrittenAreAppendedToUnasked() {
    Function<JobSpec.Builder, String> submitting =
        job -> Slurm.create().batch(Workflow.builder("w").job(job.build()).build()).main().text();
    assertThat(submitting.apply(job().stdout(Word.parse("${job.id}.log")))).contains("=append");
    assertThat(
            Stream.of(job().stdout("100%j"), job(Step.shell("srun -o result ./solver")))
                .map(submitting))
        .noneMatch(script -> script.contains("=append"));
  }
}
