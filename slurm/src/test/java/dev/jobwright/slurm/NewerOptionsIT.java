package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An option draws a warning exactly if the bed's Slurm, of whatever version, does not know it. */
class NewerOptionsIT {
  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @CsvSource({
    "nice, 1",
    "container, /a",
    "prefer, amd",
    "tres-per-task, cpu=1",
    "segment, 1",
    "resources, a"
  })
  void ofTheJob(String name, String value) {
    JobSpec job =
        JobSpec.builder("new")
            .step(Step.of("true"))
            .with(SlurmOptions.builder().option(name, value).build())
            .build();

    assertWarnedIfUnknown(job, "sbatch", "--" + name + "=" + value);
  }

  @ParameterizedTest
  @CsvSource({"--label", "--send-libs", "--treewidth=2", "--wait-for-children"})
  void ofAStep(String option) {
    Step step = Step.builder("true").launcher(Launcher.SRUN).launcherOptions(option).build();

    assertWarnedIfUnknown(JobSpec.builder("new").step(step).build(), "srun", option);
  }

  private void assertWarnedIfUnknown(JobSpec job, String command, String option) {
    boolean unknown = bed.run(command, option, "--version").err().contains("unrecognized option");

    assertThat(Slurm.at(Samples.siteOf(bed)).check(job))
        .extracting(Diagnostic::code)
        .filteredOn("old-version"::equals)
        .hasSize(unknown ? 1 : 0);
  }
}
