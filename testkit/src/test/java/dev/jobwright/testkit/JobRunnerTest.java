package dev.jobwright.testkit;

import static dev.jobwright.testkit.JobAssertions.assertThat;
import static dev.jobwright.testkit.JobAssertions.assertThatDiagnostics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.JobState;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.AwkwardText;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobRunnerTest {
  @RegisterExtension final JobRunner jobs = JobRunner.create();

  @RegisterExtension
  final JobRunner impatient = JobRunner.create().timingOutAfter(Duration.ofMillis(200));

  private static JobSpec.Builder job(Step step) {
    return JobSpec.builder("test").step(step);
  }

  @Test
  void aJobRunsInTheFolder() throws IOException {
    Files.writeString(jobs.directory().resolve("in"), "b\na\n");
    JobResult result =
        jobs.run(job(Step.shell("sort in | tee out; echo oops >&2")).stderr("err").build());
    assertThat(result).succeeded().file("out").isEqualTo("a\nb\n");
    assertThat(result).endedAs(JobState.SUCCEEDED).stdout().isEqualTo("a\nb\n");
    assertThat(result).stderr().isEqualTo("oops\n");
  }

  @Test
  void theFolderHoldsOnlyWhatTheTestAndItsJobsPutThere() {
    JobSpec listing = job(Step.shell("ls -A")).build();

    assertThat(jobs.run(listing)).succeeded().stdout().isEmpty();
    assertThat(jobs.run(listing)).succeeded().stdout().isEmpty();
    assertThat(jobs.directory()).isEmptyDirectory();
  }

  @Test
  void standInsRecordExactArgumentsAndMayLaunch() {
    StandIn module = jobs.standIn("module");
    StandIn srun = jobs.standIn("srun").launching();
    StandIn solver = jobs.standIn("solver").printing("solved\n");
    JobSpec job =
        job(Step.builder("solver").args(AwkwardText.SAMPLES).launcher(Launcher.SRUN).build())
            .step(Step.of("solver"))
            .tasks(4)
            .setup(Setup.modulePurge(), Setup.modules("gcc"))
            .build();
    assertThat(jobs.run(job)).succeeded().stdout().isEqualTo("solved\nsolved\n");
    assertThat(module.calls()).containsExactly(List.of("purge"), List.of("load", "gcc"));
    assertThat(srun.calls())
        .singleElement()
        .satisfies(call -> assertThat(call).startsWith("-n", "4"));
    assertThat(solver.calls()).containsExactly(AwkwardText.SAMPLES, List.of());
  }

  @ParameterizedTest
  @EnumSource(Mpi.Implementation.class)
  void anMpiJobNeedsNoMpi(Mpi.Implementation mpi) {
    StandIn mpirun = jobs.standInMpirun(mpi);
    StandIn solver = jobs.standIn("./bin/solver");
    Step step = Step.builder("./bin/solver").arg("a b").mpi(mpi).build();

    assertThat(jobs.run(job(step).tasks(4).cpusPerTask(2).build())).succeeded();
    assertThat(mpirun.calls()).singleElement().satisfies(call -> assertThat(call).contains("4"));
    assertThat(solver.calls()).containsExactly(List.of("a b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/../solver", "../solver", "./", "a b"})
  void aStandInStaysInTheTestsFolder(String program) {
    assertThatThrownBy(() -> jobs.standIn(program)).hasMessageContaining("neither a name");
  }

  @Test
  void errorsWithoutALogOfTheirOwnDoNotPassForNone() {
    JobResult result = jobs.run(job(Step.shell("echo oops >&2")).build());
    assertThat(result).stdout().isEqualTo("oops\n");
    assertThatThrownBy(() -> assertThat(result).stderr()).hasMessageContaining("stdout");
  }

  @Test
  void aStandInOutlastsTheJobsOwnPath() {
    StandIn date = jobs.standIn("date");
    jobs.standIn("srun").launching().exitingWith(0);
    Step step = Step.builder("date").launcher(Launcher.SRUN).build();
    assertThat(jobs.run(job(step).env("PATH", "/usr/bin:/bin").build())).succeeded();
    assertThat(date.calls()).hasSize(1);
  }

  @Test
  void condaAndSpackCanBeReplaced() {
    StandIn conda = jobs.standIn("conda");
    StandIn spack = jobs.standIn("spack");
    assertThat(
            jobs.run(
                job(Step.of("true"))
                    .setup(Setup.conda("ml"), Setup.spackUnload(), Setup.spack("hdf5"))
                    .build()))
        .succeeded();
    assertThat(conda.calls()).containsExactly(List.of("activate", "ml"));
    assertThat(spack.calls()).containsExactly(List.of("unload", "--all"), List.of("load", "hdf5"));
  }

  @Test
  void podmanCanBeReplaced() {
    StandIn podman = jobs.standIn("podman");
    assertThat(
            jobs.run(
                job(Step.of("solver", "a b"))
                    .container(ContainerSpec.builder("localhost/solver").build())
                    .build()))
        .succeeded();
    assertThat(podman.calls())
        .anySatisfy(
            call -> assertThat(call).contains("run").endsWith("localhost/solver", "solver", "a b"));
  }

  @Test
  void everyTaskOfAnArrayIsRecorded() {
    StandIn fit = jobs.standIn("fit");
    jobs.run(
        job(Step.builder("fit").arg(Word.arrayIndex()).build())
            .array(ArraySpec.range(1, 3))
            .build());
    assertThat(fit.calls()).containsExactlyInAnyOrder(List.of("1"), List.of("2"), List.of("3"));
  }

  @Test
  void aFailedAssertionShowsTheOutput() {
    jobs.standIn("solver").printing("100% broken").exitingWith(3);
    JobResult result = jobs.run(job(Step.of("solver")).build());
    assertThat(result).failedWith(3);
    assertThatThrownBy(() -> assertThat(result).succeeded())
        .hasMessageContainingAll("exit code 3", "100% broken");
    assertThatThrownBy(() -> assertThat(result).failedWith(4)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThat(result).endedAs(JobState.TIMED_OUT))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void aJobThatDoesNotEndIsStopped() {
    assertThatThrownBy(() -> impatient.run(job(Step.of("sleep", "600")).build()))
        .hasMessageContaining("did not end");
  }

  @Test
  void artifactsAndDiagnosticsCanBeChecked() {
    Artifacts files = Slurm.create().batch(job(Step.of("a")).nodes(2).build());
    assertThat(files)
        .hasFiles("test.sbatch")
        .hasLines("#SBATCH --nodes=2")
        .diagnostics()
        .hasNoErrors()
        .hasWarning("unused-tasks", "resources");
    assertThat(files).file("test.sbatch").startsWith("#!");
    assertThatThrownBy(() -> assertThat(files).hasLines("#SBATCH --nodes"))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThat(files).file("other")).hasMessageContaining("test.sbatch");
    assertThatThrownBy(() -> assertThat(files).diagnostics().hasNoErrorsOrWarnings())
        .hasMessageContaining("unused-tasks");

    List<Diagnostic> refused = Slurm.create().check(JobSpec.builder("empty").build());
    assertThatDiagnostics(refused).hasError("missing-value", "steps");
    assertThatThrownBy(() -> assertThatDiagnostics(refused).hasNoErrors())
        .hasMessageContaining("nothing to run");
    assertThatThrownBy(() -> assertThatDiagnostics(refused).hasNote("missing-value", "steps"))
        .isInstanceOf(AssertionError.class);
  }
}
