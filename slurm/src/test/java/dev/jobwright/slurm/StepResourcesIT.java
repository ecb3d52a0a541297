package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.findings;
import static dev.jobwright.slurm.Samples.job;
import static dev.jobwright.slurm.Samples.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.slurm.internal.option.VersionChecks;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the tasks of a step get from real Slurm. */
class StepResourcesIT {
  private static final String COUNT_GPUS = "IFS=, read -ra gpus <<<\"$SLURM_STEP_GPUS\"\n";

  private final TestBed bed = TestBed.open();

  /** Each task adds its GPUs to the file of this name. */
  private static Step.Builder listingGpus(String file) {
    return Step.shell("echo \"$ROCR_VISIBLE_DEVICES\"").toBuilder()
        .launcher(Launcher.SRUN)
        .stdout(file);
  }

  /**
   * Runs the job as rendered for the bed's Slurm. One older than the release must draw a warning.
   */
  private String outputFrom(String release, JobSpec.Builder job) {
    Site site = Samples.siteOf(bed);
    Artifacts files = Slurm.at(site).batch(job.build());
    boolean old = VersionChecks.statesOlder(site, release);
    assertThat(findings(files.warnings()).toString().contains("old-version")).isEqualTo(old);
    assumeFalse(old, "needs Slurm " + release);
    return output(bed, files.main().text());
  }

  private void assertTwoTasksHave(String file, int each, int together) {
    List<List<String>> tasks =
        bed.read(file).lines().map(line -> List.of(line.split(",", -1))).toList();
    assertThat(tasks).as(file).hasSize(2).allMatch(gpus -> gpus.size() == each);
    assertThat(tasks.stream().flatMap(List::stream).distinct()).as(file).hasSize(together);
  }

  private static Resources gpus(GpuRequest request) {
    return Resources.builder().gpus(request).build();
  }

  @ParameterizedTest
  @EnumSource(GpuSpelling.class)
  void gpusPerTaskAreEachTasksOwnHoweverTheJobsAreSpelt(GpuSpelling spelling) {
    JobSpec.Builder job =
        job(
                listingGpus("inherited").build(),
                listingGpus("fewer").resources(gpus(GpuRequest.perTask(1))).build(),
                listingGpus("shared").resources(gpus(GpuRequest.perNode(2))).build())
            .nodes(1)
            .tasks(2)
            .cpusPerTask(2)
            .gpus(GpuRequest.perTask(2).withModel("mi325x"))
            .with(SlurmOptions.builder().gpuSpelling(spelling).gres("nvme:1").build());
    assertThat(findings(job)).isEmpty();
    assertThat(outputFrom("21.08", job)).isEmpty();
    assertTwoTasksHave("inherited", 2, 4);
    assertTwoTasksHave("fewer", 1, 2);
    assertTwoTasksHave("shared", 2, 2);
  }

  @Test
  void aStepDividesTheGpusOfANodeAmongItsTasks() {
    JobSpec.Builder job =
        job(listingGpus("own").resources(gpus(GpuRequest.perTask(1))).build())
            .nodes(1)
            .tasks(2)
            .gpus(GpuRequest.perNode(2).withModel("mi325x"));
    outputFrom("21.08", job);
    assertTwoTasksHave("own", 1, 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void gpusPerTaskThatAreSpeltPerNodeReachTheTasksOfEachNode(int tasks) {
    Step count =
        Step.shell(COUNT_GPUS + "echo \"$SLURMD_NODENAME ${#gpus[@]}\"").toBuilder()
            .launcher(Launcher.SRUN)
            .build();
    JobSpec.Builder job =
        job(count)
            .nodes(2)
            .gpus(GpuRequest.perTask(1))
            .with(SlurmOptions.builder().gpuSpelling(GpuSpelling.GRES).build());
    assertThat(
            String.join(
                ",",
                outputFrom("21.08", tasks > 0 ? job.tasks(tasks) : job).lines().sorted().toList()))
        .isEqualTo(tasks > 0 ? "amd1 1,amd1 1,nv1 1,nv1 1" : "amd1 1,nv1 1");
  }

  @Test
  void anExclusiveStepGetsAllCpusOfItsNodeAndKeepsItsGpu() {
    Step.Builder report =
        Step.shell(COUNT_GPUS + "echo \"$SLURM_CPUS_ON_NODE ${#gpus[@]}\"").toBuilder();
    JobSpec.Builder job =
        job(
                report.resources(Resources.builder().exclusive(true).build()).build(),
                report.resources(Resources.builder().tasks(1).build()).build())
            .resources(Resources.builder().tasks(1).cpusPerTask(2).exclusive(true).build())
            .gpus(GpuRequest.perTask(1));
    assertThat(findings(job)).isEmpty();
    assertThat(output(bed, job)).isEqualTo("16 1\n2 1\n");
  }

  /** Each step waits for the other, and fails if that does not start. */
  private static Step.Builder meeting(String name) {
    return Step.shell(
            "touch " + name + "; timeout 60 sh -c 'until [ -e a ] && [ -e b ]; do sleep 0.1; done'")
        .toBuilder()
        .launcher(Launcher.SRUN)
        .parallel(true);
  }

  @Test
  void parallelStepsWithoutResourcesShareAllThatTheJobHolds() {
    JobSpec.Builder job =
        job(meeting("a").build(), meeting("b").build())
            .nodes(1)
            .tasks(2)
            .memory(Memory.ofGibibytes(1))
            .gpus(GpuRequest.perNode(1))
            .with(SlurmOptions.builder().gres("nvme:10").build());
    assertThat(findings(job)).isEmpty();
    outputFrom("22.05", job);
  }

  @Test
  void parallelStepsRunAtOnceWithTheShareOfAResourceThatTheWarningAsksFor() {
    Resources half = Resources.builder().tasks(1).build();
    Step.Builder a = meeting("a").resources(half);
    Step.Builder b = meeting("b").resources(half);
    SlurmOptions nvme = SlurmOptions.builder().gres("nvme:10").build();
    assertThat(findings(job(a.build(), b.build()).tasks(2).with(nvme)))
        .containsExactly(
            "warning steps[0].launcherOptions missing-value",
            "warning steps[1].launcherOptions missing-value");
    JobSpec.Builder job =
        job(a.launcherOptions("--gres=nvme:5").build(), b.launcherOptions("--gres=none").build())
            .nodes(1)
            .tasks(2)
            .with(nvme);
    assertThat(findings(job)).isEmpty();
    output(bed, job);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void parallelStepsRunAtOnceHoweverTheTasksArePlaced(int nodes) {
    Resources half = Resources.builder().tasks(2).build();
    JobSpec.Builder job =
        job(meeting("a").resources(half).build(), meeting("b").resources(half).build()).tasks(4);

    // On two nodes, Slurm puts three tasks on the first.
    output(bed, nodes == 0 ? job : job.nodes(nodes));
  }

  @Test
  void anSrunThatAProgramCallsGetsWhatSetUpExports() {
    bed.write("helper", "#!/bin/sh\necho \"$SET_UP\"\n");
    bed.write("driver", "#!/bin/sh\nexec srun ./helper\n");
    assertThat(
            output(
                bed,
                job(Step.of("./driver")).inheritEnv(false).setup(Setup.shell("export SET_UP=yes"))))
        .isEqualTo("yes\n");
  }

  @Test
  void theFirstNodesNameReachesAllTasksThroughEnv() {
    Step step =
        Step.builder("echo")
            .arg(Word.parse("--rdzv-endpoint=${FIRST_NODE}:29517"))
            .launcher(Launcher.SRUN)
            .build();
    JobSpec.Builder job = job(step).nodes(2).env("FIRST_NODE", Word.parse("${node.name}"));
    assertThat(findings(job)).isEmpty();
    assertThat(output(bed, job)).isEqualTo("--rdzv-endpoint=amd1:29517\n".repeat(2));
  }
}
