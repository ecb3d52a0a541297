package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The client against stand-ins for Slurm's commands, for replies that a test bed does not give at
 * will.
 */
class SlurmRepliesTest {
  private static final JobSpec JOB = JobSpec.builder("job").step(Step.of("true")).build();

  @TempDir Path directory;
  private StandIns tools;
  private SlurmScheduler slurm;

  @BeforeEach
  void create() {
    tools = new StandIns(directory);
    slurm = tools.client();
  }

  @Test
  void keepsTheClusterAndUsesItLater() {
    tools.prints("sbatch", "42;east");
    tools.queue("42|FAILED|3:0|None");

    SubmittedJob job = slurm.submit(JOB);
    job.status();
    job.cancel();

    assertThat(job.id()).hasToString("slurm:42@east");
    assertThat(tools.calls("s"))
        .hasSize(4)
        .elements(1, 2, 3)
        .allMatch(call -> call.contains("--clusters=east"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait", "W", "test-only", "help"})
  void anOptionUnderWhichSbatchGivesNoIdAtOnceIsRefused(String name) {
    JobSpec job =
        JOB.toBuilder()
            .with(SlurmOptions.builder().option(NativeOption.flag(name)).build())
            .build();

    assertThatThrownBy(() -> slurm.submit(job))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("slurm.options." + name);
    assertThat(directory.resolve("calls")).doesNotExist();
  }

  @Test
  void aSitesNoticeIsNoId() {
    tools.stub(
        "sbatch", "echo 'sbatch: 900 hours left'; echo '7 days to go' >&2; echo 42; echo '2 more'");

    SubmittedJob job = slurm.submit(JOB);

    assertThat(job.id()).hasToString("slurm:42");
    assertThat(job.warnings()).extracting(Diagnostic::message).containsExactly("7 days to go");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "echo '900 hours left' # true",
        "echo 'Socket timed out on send/recv operation' >&2; exit 1 # true",
        "echo 'Invalid job array specification' >&2; exit 1 # false"
      })
  void aSubmissionWithoutAnIdFailsAndIsNotRepeated(String sbatch, boolean uncertain) {
    tools.stub("sbatch", sbatch);
    tools.queue();

    assertThat(
            catchThrowableOfType(SubmissionException.class, () -> slurm.submit(JOB)).isUncertain())
        .isEqualTo(uncertain);
    assertThat(tools.calls("sbatch")).hasSize(1);
  }

  @Test
  void refusesDependenciesThatSlurmCannotChain() {
    JobSpec either =
        JOB.toBuilder()
            .name("either")
            .with(
                SlurmOptions.builder()
                    .dependency(Dependency.parse("afterok:1?afterok:2"))
                    .cluster("east")
                    .build())
            .build();

    assertThat(
            catchThrowableOfType(
                    RefusedException.class,
                    () -> slurm.submit(Workflow.builder("w").job(JOB).job(either, "job").build()))
                .errors())
        .extracting(Diagnostic::field)
        .containsExactly("jobs[1].slurm.dependency", "jobs[1].slurm.clusters");
    assertThat(directory.resolve("calls")).doesNotExist();
  }
}
