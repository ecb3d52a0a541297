package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.slurm.Slurm;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeastVersionsTest {
  private static final JobSpec PLAIN = job("{command: a}");

  @ParameterizedTest
  @CsvSource({
    "slurm, 20.02.7, 20.11.0, localhost/a",
    "bash, 4.1.17, 4.2, localhost/a",
    "podman, 3.3.1, 3.4.0, localhost/a",
    "apptainer, 1.0.3, 1.1.0, /a.sif"
  })
  void aJobIsWarnedBelowTheLeastVersion(String program, String old, String least, String image) {
    JobSpec job = job("{command: a, container: " + image + "}");

    assertThat(oldOnes(Slurm.at(site(program, old)).check(job)))
        .containsExactly("site.versions." + program);
    assertThat(oldOnes(Slurm.at(site(program, least)).check(job))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20.11.4 | 21.08.0 | gpus | {resources: {tasks: 2}, gpus: {count: 1, per: task},"
            + " launcher: srun, command: a}",
        "21.08.8 | 22.05.0 | steps[0].parallel | {gpus: 1, steps: [&s {launcher: srun, parallel:"
            + " true, command: a}, *s]}"
      })
  void aStepIsWarnedOfWhatAnOldSlurmDoesDifferently(
      String old, String first, String field, String yaml) {
    assertThat(oldOnes(Slurm.at(site("slurm", old)).check(job(yaml)))).contains(field);
    assertThat(oldOnes(Slurm.at(site("slurm", first)).check(job(yaml)))).isEmpty();
  }

  @Test
  void onlyOfProgramsThatItNeeds() {
    Site site =
        site("podman", "2.2").toBuilder()
            .version("slurm", "19.05")
            .version("htcondor", "10.1")
            .build();

    assertThat(oldOnes(Slurm.at(site).check(PLAIN))).containsExactly("site.versions.slurm");
    assertThat(oldOnes(Condor.at(site).check(PLAIN))).containsExactly("site.versions.htcondor");
    assertThat(oldOnes(Bash.at(site).check(PLAIN))).isEmpty();
  }

  @Test
  void aMisspeltProgramOrVersionIsRefused() {
    assertThatThrownBy(() -> site("slrum", "24.11")).hasMessageContaining("slurm, htcondor");
    assertThatThrownBy(() -> site("slurm", "new")).hasMessageContaining("versions.slurm");
  }

  private static Site site(String program, String version) {
    return Site.builder("old").version(program, version).build();
  }

  private static JobSpec job(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }

  private static List<String> oldOnes(List<Diagnostic> found) {
    return found.stream()
        .filter(diagnostic -> diagnostic.code().equals("old-version"))
        .map(Diagnostic::field)
        .toList();
  }
}
