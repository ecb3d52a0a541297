package dev.jobwright.sdk.stub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scheduler that is found only as a service gets all that Slurm and HTCondor get from core. */
class StubSchedulerTest {
  private final SchedulerProvider stub =
      Services.schedulers().stream()
          .filter(one -> one.id().equals("stub"))
          .findFirst()
          .orElseThrow();

  @TempDir Path directory;

  @Test
  void itIsWarnedOfWhatOtherSchedulersProvide() {
    JobSpec job =
        JobSpec.builder("job")
            .step(Step.shell("srun echo $SLURM_JOB_ID $_CONDOR_SLOT $STUB_JOB_ID"))
            .with(SlurmOptions.builder().reservation("night").build())
            .with(CondorOptions.builder().attribute("Long", "yes").build())
            .build();

    assertThat(losses(render(job).warnings()))
        .containsExactlyInAnyOrder(
            "slurm.reservation: this setting does not carry over to Stub",
            "condor.attributes.Long: this setting does not carry over to Stub",
            "steps[0].shell: this uses $SLURM_JOB_ID, srun, which Slurm provides and Stub does not",
            "steps[0].shell: this uses $_CONDOR_SLOT, which HTCondor provides and Stub does not");
  }

  @Test
  void otherTargetsAreWarnedOfWhatItProvides() {
    JobSpec job =
        JobSpec.builder("job")
            .step(Step.shell("stubsub $STUB_JOB_ID"))
            .with(new StubScheduler.Options(1))
            .build();

    Map.of(Target.SLURM, "Slurm", Target.CONDOR, "HTCondor")
        .forEach(
            (target, title) ->
                assertThat(losses(Renderer.create().check(job, target)))
                    .containsExactly(
                        "stub.priority: this setting does not carry over to " + title,
                        "steps[0].shell: this uses $STUB_JOB_ID, stubsub, which Stub provides and "
                            + title
                            + " does not"));
    assertThat(losses(Renderer.create().check(job, Target.SHELL)))
        .containsExactly(
            "steps[0].shell: this uses $STUB_JOB_ID, which a scheduler provides and a shell does"
                + " not");
    assertThat(render(job).warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "STUB_JOB_ID=7 STUB_GPUS=3 SLURM_JOB_GPUS=5 CUDA_VISIBLE_DEVICES=0, 3",
    "STUB_JOB_ID=7, ''",
    "SLURM_JOB_ID=7, all"
  })
  void aContainerGetsTheGpusThatItsVariablesName(String variables, String devices)
      throws IOException {
    JobSpec.Builder job =
        inContainer("docker.io/library/debian:12")
            .gpus(GpuRequest.perNode(1).withVendor(GpuRequest.Vendor.NVIDIA));
    standIn("podman", "[ \"$1\" != run ] || printf '%s\\n' \"$@\"");

    List<String> arguments = run(render(job.build()), variables).lines().toList();

    assertThat(arguments).contains("--env=STUB_QUEUE");
    assertThat(
            arguments.stream()
                .filter(word -> word.startsWith("--device="))
                .map(word -> word.replace("--device=nvidia.com/gpu=", ""))
                .collect(Collectors.joining(" ")))
        .isEqualTo(devices);
  }

  @Test
  void aLauncherInsideAContainerDoesNotSeeItsHostFile() throws IOException {
    standIn("apptainer", "echo \"${STUB_HOSTFILE-hidden} $STUB_QUEUE\"");

    assertThat(
            run(
                render(inContainer("/images/a.sif").build()),
                "STUB_HOSTFILE=hosts STUB_QUEUE=short"))
        .isEqualTo("hidden short\n");
  }

  @Test
  void theBatchEngineChainsItsJobs() throws IOException {
    Workflow workflow =
        Workflow.builder("chain")
            .job(JobSpec.builder("second").step(Step.of("true")).build(), "first")
            .job(JobSpec.builder("first").step(Step.of("true")).build())
            .build();
    standIn("stubsub", "echo \"$1 $(grep '^#STUB')\" >>queue; echo \"$(grep -c . queue).server\"");

    String out =
        run(
            stub.workflowTargets()
                .get("stub")
                .render(workflow, Site.unknown(), Templates.standard()),
            "A=b");

    assertThat(out.lines()).containsExactly("1.server first", "2.server second");
    assertThat(directory.resolve("queue"))
        .hasContent("--after= #STUB -N first\n--after=1 #STUB -N second");
  }

  private static JobSpec.Builder inContainer(String image) {
    return JobSpec.builder("job")
        .container(ContainerSpec.builder(image).build())
        .step(Step.shell("echo $STUB_QUEUE"));
  }

  private static List<String> losses(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(found -> found.code().equals("not-carried-over"))
        .map(found -> found.field() + ": " + found.message())
        .toList();
  }

  private Artifacts render(JobSpec job) {
    return stub.jobTargets().get("stub").render(job, Site.unknown(), Templates.standard());
  }

  private void standIn(String program, String code) throws IOException {
    assertThat(
            Files.writeString(directory.resolve(program), "#!/bin/sh\n" + code + "\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
  }

  private String run(Artifacts script, String variables) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("env", "-i", "PATH=" + directory + ":" + System.getenv("PATH")));
    command.addAll(List.of(variables.split(" ", -1)));
    command.add(script.writeTo(directory).toString());
    return Processes.run(directory, Map.of(), "", command).succeeded();
  }
}
