package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example's house layout on real Slurm. */
class HouseLayoutIT {
  private final TestBed bed = TestBed.open();
  private final Slurm slurm =
      Slurm.create()
          .withTemplates(
              Templates.standard()
                  .with(
                      Templates.Output.SLURM,
                      Processes.read(Project.example("templates/house/slurm.ftl")))
                  .withParameter("contact", "ops\n#SBATCH --nodes=9"));

  @Test
  void awkwardTextArrivesInTheBannerTheDirectivesAndTheSteps() {
    List<String> oneLine =
        AwkwardText.SAMPLES.stream().filter(text -> !text.contains("\n")).toList();
    String name = "job " + String.join("", oneLine);
    JobSpec.Builder job =
        JobSpec.builder(name)
            .account("myteam")
            .stdout("log")
            .step(Step.of("printenv", "SLURM_JOB_NAME"));
    for (Launcher launcher : List.of(Launcher.NONE, Launcher.SRUN)) {
      job.step(
          Step.builder("printf").arg("%s\\0").args(AwkwardText.SAMPLES).launcher(launcher).build());
    }
    String all = String.join("\0", AwkwardText.SAMPLES) + "\0";

    assertThat(run(job)).isEqualTo("COMPLETED 0:0");
    assertThat(log())
        .isEqualTo(
            "== "
                + name
                + " starts, charged to myteam\n"
                + ("== step 1: printenv\n" + name + "\n== step 1 took N s\n")
                + ("== step 2: printf\n" + all + "== step 2 took N s\n")
                + ("== step 3: printf\n" + all + "== step 3 took N s\n")
                + ("== " + name + " ends with status 0 after N s\n"));
    assertThat(bed.directory().resolve("pwned")).doesNotExist();
  }

  @Test
  void theFooterRunsAfterAFailureAndTheJobKeepsItsStatus() {
    JobSpec.Builder job =
        JobSpec.builder("fails")
            .stdout("log")
            .step(Step.shell("exit 3"))
            .step(Step.of("echo", "never"));

    assertThat(run(job)).isEqualTo("FAILED 3:0");
    assertThat(log().lines())
        .containsExactly(
            "== fails starts, charged to the default account",
            "== step 1: shell",
            "== fails ends with status 3 after N s");
  }

  private String run(JobSpec.Builder job) {
    Artifacts script = slurm.batch(job.build());
    assertThat(script.warnings()).noneMatch(found -> found.code().equals("template"));
    return bed.awaitSlurm(bed.sbatch(script.main().text()));
  }

  private String log() {
    return bed.read("log").replaceAll("(took|after) \\d+ s\n", "$1 N s\n");
  }
}
