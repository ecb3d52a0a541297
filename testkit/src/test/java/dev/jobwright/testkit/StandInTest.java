package dev.jobwright.testkit;

import static dev.jobwright.testkit.JobAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.JobState;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StandInTest {
  private static final String ABSOLUTE = "/opt/no-such-package/bin/solver";

  @RegisterExtension final JobRunner jobs = JobRunner.create();

  private static JobSpec.Builder job(Step step) {
    return JobSpec.builder("test").step(step);
  }

  private static ContainerSpec.Builder container() {
    return ContainerSpec.builder("localhost/no-such-image");
  }

  @Test
  void aLaterStepReadsWhatItWrote() {
    jobs.standIn("solver").writing("-out/it's $x", "42\n").writing("second", "2");
    JobResult result =
        jobs.run(job(Step.of("solver")).step(Step.of("cat", "./-out/it's $x")).build());
    assertThat(result).succeeded().stdout().isEqualTo("42\n");
    assertThat(result).file("second").isEqualTo("2");
  }

  @Test
  void eachTaskWritesTheFileInItsArgument() {
    jobs.standIn("solver").writingArgument(1, "done");
    Step step = Step.builder("solver").arg("--out").arg(Word.parse("out/${array.index}")).build();
    JobResult result = jobs.run(job(step).array(ArraySpec.of(3, 5)).build());
    assertThat(result).succeeded().file("out/3").isEqualTo("done");
    assertThat(result).file("out/5").isEqualTo("done");
    assertThat(jobs.run(job(Step.of("solver")).build()))
        .endedAs(JobState.FAILED)
        .stdout()
        .contains("did not get");
  }

  @Test
  void anAbsolutePathIsReplacedInCommandsAndShellCode() {
    StandIn solver = jobs.standIn(ABSOLUTE);
    jobs.standIn("srun").launching();
    JobSpec job =
        job(Step.of(ABSOLUTE, "plain"))
            .step(Step.builder(ABSOLUTE).arg("launched").launcher(Launcher.SRUN).build())
            .step(Step.shell(ABSOLUTE + " shell; srun -n 1 " + ABSOLUTE + " both"))
            .build();
    assertThat(jobs.run(job)).succeeded();
    assertThat(solver.calls())
        .containsExactly(List.of("plain"), List.of("launched"), List.of("shell"), List.of("both"));
    assertThat(Path.of(ABSOLUTE)).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(ContainerSpec.Scope.class)
  void inAContainerItWritesThroughTheMounts(ContainerSpec.Scope scope) {
    StandIn engine = jobs.standIn("podman");
    StandIn solver =
        jobs.standIn(ABSOLUTE)
            .inContainer()
            .writingArgument(0, "kept")
            .writing("near", "also kept")
            .writing("/outer/lost", "lost");
    ContainerSpec container =
        container().scope(scope).mount("results", "/out").workdir("/out/deep").build();
    JobResult result = jobs.run(job(Step.of(ABSOLUTE, "/out/answer")).container(container).build());
    assertThat(result).succeeded().file("results/answer").isEqualTo("kept");
    assertThat(result).file("results/deep/near").isEqualTo("also kept");
    assertThat(jobs.directory()).isDirectoryNotContaining("glob:**resultser");
    assertThat(Path.of("/outer/lost")).doesNotExist();
    assertThat(solver.calls()).containsExactly(List.of("/out/answer"));
    assertThat(engine.calls()).isEmpty();
  }

  @Test
  void aReadOnlyMountFailsIt() {
    jobs.standIn("solver").inContainer().writing("/data/x", "no");
    ContainerSpec container = container().mount(Mount.of("data", "/data").asReadOnly()).build();
    assertThat(jobs.run(job(Step.builder("solver").container(container).build()).build()))
        .endedAs(JobState.FAILED)
        .stdout()
        .contains("/data/x: Read-only file system");
  }

  @Test
  void otherStepsStayInTheirContainer() {
    StandIn engine = jobs.standIn("podman");
    StandIn solver = jobs.standIn("solver").inContainer();
    StandIn other = jobs.standIn("other");
    assertThat(
            jobs.run(
                job(Step.of("solver"))
                    .step(Step.of("other"))
                    .container(container().build())
                    .build()))
        .succeeded();
    assertThat(solver.calls()).hasSize(1);
    assertThat(other.calls()).isEmpty();
    assertThat(engine.calls())
        .filteredOn(call -> call.contains("run"))
        .singleElement()
        .satisfies(call -> assertThat(call).endsWith("other"));
  }

  @Test
  void theJobHasTheRunnersVariables() {
    jobs.env("PROJECT", "it's $here");
    assertThat(jobs.run(job(Step.of("printenv", "PROJECT")).build()))
        .stdout()
        .isEqualTo("it's $here\n");
    assertThatThrownBy(() -> jobs.env("-i", "")).hasMessageContaining("not the name of a variable");
  }
}
