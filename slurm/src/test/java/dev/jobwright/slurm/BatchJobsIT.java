package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.job;
import static dev.jobwright.slurm.Samples.output;
import static dev.jobwright.slurm.Samples.srun;
import static dev.jobwright.slurm.Samples.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that run on real Slurm. */
class BatchJobsIT {
  private final TestBed bed = TestBed.open();

  @Test
  void anArrayRunsEachIndexWithItsOwnIdAndLog() {
    Word log = Word.parse("${job.name}-${array.id}-${array.index}");
    String id =
        submit(
            bed,
            job(Step.builder("echo").arg(log).arg(Word.jobId()).build())
                .array(ArraySpec.range(1, 7, 3).withThrottle(2))
                .stdout(log));
    bed.awaitSlurm(id);
    Set<String> jobIds = new HashSet<>();
    for (int index : List.of(1, 4, 7)) {
      String name = "test-" + id + "-" + index;
      assertThat(bed.read(name)).startsWith(name + " ");
      jobIds.add(bed.read(name).substring(name.length()));
    }
    assertThat(jobIds).hasSize(3);
  }

  @Test
  void rowsBecomeAnArray() {
    JobSpec.Builder job =
        job(Step.builder("echo").arg(Word.row("x")).launcher(Launcher.SRUN).build())
            .rows(List.of(Map.of("x", "it's"), Map.of("x", "$b")))
            .stdout(Word.parse("row${array.index}"));
    bed.awaitSlurm(submit(bed, job));
    assertThat(bed.read("row0") + bed.read("row1")).isEqualTo("it's\n$b\n");
  }

  @Test
  void aHeterogeneousJobRunsStepsOnTheirComponents() {
    SlurmComponent gpuPart =
        SlurmComponent.of(
                Resources.builder().tasks(2).cpusPerTask(3).gpus(GpuRequest.perNode(2)).build())
            .withOptions(SlurmOptions.builder().constraint("nvidia").build());
    Step report = Step.shell("echo \"$TAG $(hostname) ${CUDA_VISIBLE_DEVICES-none}\"");
    JobSpec.Builder job =
        job(
                report.toBuilder().env("TAG", "first").with(SlurmStep.onComponents(0)).build(),
                report.toBuilder().env("TAG", "second").with(SlurmStep.onComponents(1)).build(),
                report.toBuilder().env("TAG", "both").launcher(Launcher.SRUN).build())
            .tasks(1)
            .with(SlurmOptions.builder().constraint("amd").component(gpuPart).build());
    assertThat(output(bed, job).lines())
        .containsExactlyInAnyOrder(
            "first amd1 none",
            "second nv1 0,1",
            "second nv1 0,1",
            "both amd1 none",
            "both nv1 0,1",
            "both nv1 0,1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anLmodModuleReachesSrunWhetherOrNotTheEnvironmentIsInherited(boolean inherit)
      throws IOException {
    Files.createDirectories(bed.directory().resolve("my modules/greeter"));
    Files.createDirectories(bed.directory().resolve("bin"));
    bed.write("bin/greet", "#!/bin/sh\necho \"$GREETING $A $B\"\n");
    bed.write(
        "my modules/greeter/1.0.lua",
        "setenv('GREETING', 'hello')\nprepend_path('PATH', '" + bed.directory() + "/bin')\n");
    JobSpec.Builder job =
        job(srun("greet"), Step.shell("srun greet"))
            .inheritEnv(inherit)
            .env("A", "1")
            .env("B", "x,y")
            .setup(
                Setup.modulePurge(), Setup.moduleUse("my modules"), Setup.modules("greeter/1.0"));
    assertThat(output(bed, job)).isEqualTo("hello 1 x,y\n".repeat(2));
  }

  @Test
  void aMissingModuleStopsTheJob() {
    String id = submit(bed, job(Step.of("echo", "went on")).setup(Setup.modules("absent")));
    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 1:0");
    assertThat(bed.read("slurm-" + id + ".out")).contains("absent").doesNotContain("went on");
  }

  @Test
  void realCondaAndVenvAreActivated() {
    bed.needing("/opt/conda").run("python3", "-m", "venv", "--without-pip", "my venv").succeeded();
    Step prefix = Step.of("python", "-c", "import sys; print(sys.prefix)");
    assertThat(output(bed, job(prefix).setup(Setup.venv("my venv"))))
        .isEqualTo(bed.directory() + "/my venv\n");
    assertThat(
            output(
                bed,
                job(prefix)
                    .setup(Setup.shell("PATH=$PATH:/opt/conda/condabin"), Setup.conda("base"))))
        .isEqualTo("/opt/conda\n");
  }

  @Test
  void theExportPolicyDecidesWhatTheJobSees() {
    JobSpec job = job(Step.shell("echo \"${A-no} ${B-no} ${LOGNAME-no}\"")).build();
    assertThat(submittedWithAAndB(job.toBuilder().inheritEnv(true))).isEqualTo("1 2 no\n");
    assertThat(submittedWithAAndB(job.toBuilder().inheritEnv(false))).startsWith("no no");
    assertThat(
            submittedWithAAndB(
                job.toBuilder().with(SlurmOptions.builder().exportOnly("A").build())))
        .startsWith("1 no");
    assertThat(
            submittedWithAAndB(job.toBuilder().with(SlurmOptions.builder().loginEnv(true).build())))
        .isEqualTo("1 2 tester\n");
  }

  private String submittedWithAAndB(JobSpec.Builder job) {
    bed.run(
            Samples.script(job.stdout("log")),
            List.of("env", "-u", "LOGNAME", "A=1", "B=2", "sbatch", "--wait"))
        .succeeded();
    return bed.read("log");
  }

  @Test
  void aFailingStepFailsTheJobWithItsStatus() {
    for (Step failing : List.of(Step.of("sh", "-c", "exit 3"), srun("sh", "-c", "exit 3"))) {
      String id = submit(bed, job(failing, Step.of("echo", "went on")));
      assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 3:0");
      assertThat(bed.read("slurm-" + id + ".out")).doesNotContain("went on");
    }
  }

  @Test
  void aMissingWorkdirFailsTheJobInsteadOfRunningItInTmp() {
    String id =
        submit(
            bed, job(Step.of("pwd")).workdir("/no/such/folder").stdout(bed.directory() + "/log"));
    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 1:0");
  }

  @Test
  void aStepGetsItsCpusPerTask() {
    assertThat(output(bed, job(srun("printenv", "SLURM_CPUS_PER_TASK")).cpusPerTask(6)))
        .isEqualTo("6\n");
  }

  /** Each step waits for the other, so the job ends only if both hold their parts at once. */
  @ParameterizedTest
  @EnumSource(GpuSpelling.class)
  void parallelStepsShareTheAllocation(GpuSpelling spelling) {
    Resources half =
        Resources.builder()
            .tasks(1)
            .memory(Memory.ofGibibytes(1))
            .gpus(GpuRequest.perJob(2))
            .build();
    Step step =
        Step.shell(
                "touch \"$ME\"; until [ -e a ] && [ -e b ]; do sleep 0.2; done; echo"
                    + " \"$ROCR_VISIBLE_DEVICES\"")
            .toBuilder()
            .resources(half)
            .parallel(true)
            .build();
    JobSpec.Builder job =
        job(step.toBuilder().env("ME", "a").build(), step.toBuilder().env("ME", "b").build())
            .nodes(1)
            .tasks(2)
            .memory(Memory.ofGibibytes(2))
            .timeLimit(Duration.ofMinutes(2))
            .gpus(GpuRequest.perJob(4).withModel("mi325x"))
            .with(SlurmOptions.builder().gpuSpelling(spelling).build());
    assertThat(output(bed, job).lines()).containsExactlyInAnyOrder("0,1", "2,3");
  }

  @Test
  void stepsTakePartsOfSeveralNodes() {
    Step count =
        Step.shell(
            "echo \"$TAG $SLURM_STEP_NUM_NODES $SLURM_STEP_NUM_TASKS $SLURM_CPUS_PER_TASK\"");
    JobSpec.Builder job =
        job(
                count.toBuilder()
                    .env("TAG", "node")
                    .resources(Resources.builder().nodes(1).build())
                    .build(),
                count.toBuilder()
                    .env("TAG", "wide")
                    .resources(Resources.builder().cpusPerTask(4).build())
                    .build(),
                count.toBuilder()
                    .env("TAG", "spread")
                    .resources(Resources.builder().tasksPerNode(1).build())
                    .build(),
                count.toBuilder()
                    .env("TAG", "three")
                    .resources(Resources.builder().tasks(3).build())
                    .build())
            .nodes(2)
            .tasksPerNode(2)
            .cpusPerTask(2);
    // srun doubts that a step with wider tasks than the job's will run, and then runs it.
    // In 20.11 it also remarks on three tasks that do not fill two nodes.
    assertThat(output(bed, job).replaceAll("srun: .*( may never run|can't honor).*\n", ""))
        .isEqualTo(
            "node 1 2 2\n".repeat(2)
                + "wide 1 1 4\n"
                + "spread 2 2 2\n".repeat(2)
                + "three 2 3 2\n".repeat(3));
  }

  /** Slurm looks at time limits every 30 seconds, so the three jobs wait together. */
  @Test
  void theWarningSignalReachesTheProgram() {
    bed.write(
        "program",
        """
        #!/usr/bin/python3
        import signal, sys
        signal.signal(signal.SIGUSR1, lambda *_: (print('saved'), sys.exit(0)))
        signal.pause()
        """);
    SlurmOptions signal =
        SlurmOptions.builder()
            .signal(WarningSignal.of(WarningSignal.Name.USR1, Duration.ofSeconds(100)))
            .build();
    Map<String, String> expected = new LinkedHashMap<>();
    for (Step step :
        List.of(
            Step.builder("./program").env("A", "b").build(),
            Step.shell("./program && true"),
            srun("./program"))) {
      JobSpec.Builder job =
          job(step, Step.of("sh", "-c", "echo next; exit 9"))
              .tasks(2)
              .timeLimit(Duration.ofMinutes(3))
              .with(signal);
      expected.put(
          submit(bed, job), "saved\n".repeat(step.launcher() == Launcher.SRUN ? 2 : 1) + "next\n");
    }
    expected.forEach(
        (id, log) -> {
          String end = bed.awaitSlurm(id);
          assertThat(bed.read("slurm-" + id + ".out")).isEqualTo(log);
          assertThat(end).isEqualTo("FAILED 9:0");
        });
  }
}
