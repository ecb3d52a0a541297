package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's own slurm.ftl. {@link HouseLayoutIT} runs one on Slurm. */
class SlurmTemplateTest {
  private static final String HOUSE = Processes.read(Project.example("templates/house/slurm.ftl"));
  private static final JobSpec JOB =
      JobSpec.builder("a job")
          .account("team")
          .timeLimit(Duration.ofMinutes(5))
          .with(SlurmOptions.builder().requeue(true).build())
          .step(Step.of("true"))
          .build();

  @Test
  void theHouseLayoutLosesNothingOfAnyKindOfJob() {
    SlurmComponent second = SlurmComponent.of(Resources.builder().tasks(2).build());
    JobSpec heterogeneous =
        JobSpec.builder("parts")
            .tasks(1)
            .with(SlurmOptions.builder().component(second).build())
            .step(Step.builder("true").launcher(Launcher.SRUN).build())
            .build();
    JobSpec python =
        JobSpec.builder("python").script(Script.of("/usr/bin/env python3", "print(1)\n")).build();

    for (JobSpec job : List.of(JOB, heterogeneous, python)) {
      assertThat(slurm(HOUSE).check(job)).isEmpty();
    }
    assertThat(slurm(HOUSE).batch(python).main().text())
        .startsWith("#!/usr/bin/env python3\n")
        .endsWith("--job-name=python\nprint(1)\n");
    Processes.assertPassesShellCheck(slurm(HOUSE).batch(JOB).main().text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "directives?sort_by|directives?filter(d -> d.name != 'time')?sort_by|--time=00:05:00",
        "directives?sort_by|directives?filter(d -> d.value??)?sort_by|--requeue",
        "<#if script??>|#SBATCH -t 60\\n<#if script??>|--time=00:05:00",
        "<@header directives/>|echo early\\n"
            + "<@header directives/>|--job-name=\"a job\" --account=team --time=00:05:00 --requeue"
            + " --open-mode=append"
      })
  void aDirectiveThatSbatchWouldNotObeyDrawsAWarning(String part, String replacement, String lost) {
    List<Diagnostic> found =
        slurm(HOUSE.replace(part, replacement.replace("\\n", "\n"))).check(JOB);

    assertThat(found)
        .allMatch(
            one -> one.severity() == Diagnostic.Severity.WARNING && one.code().equals("template"));
    assertThat(
            found.stream()
                .map(one -> one.message().replaceAll(".* overrules |, so .*", ""))
                .collect(Collectors.joining(" ")))
        .isEqualTo(lost);
  }

  @Test
  void aDirectiveMayBeSpeltInAnotherWay() {
    String template =
        HOUSE
            .replace("directives?sort_by", "directives?filter(d -> d.name != 'job-name')?sort_by")
            .replace("<#if script??>", "#SBATCH -J '${job.name}'\n<#if script??>");

    assertThat(slurm(template).check(JOB.toBuilder().name("it's \"a\" job").build())).isEmpty();
  }

  @Test
  void aTemplateThatForgetsAWholeScriptIsRefused() {
    JobSpec job =
        JobSpec.builder("python").script(Script.of("/usr/bin/python3", "print(1)\n")).build();

    assertThat(slurm(HOUSE.replace("${script}", "")).check(job))
        .singleElement()
        .matches(found -> found.isError() && found.message().contains("leaves out ${script}"));
  }

  @Test
  void theTemplatesOwnDirectiveBelowACommandDrawsAWarning() {
    String late = HOUSE.replace("${setup}", "#SBATCH --exclusive\n${setup}");
    String quoted = HOUSE.replace("${setup}", "cat <<END\n#SBATCH --exclusive\nEND\n${setup}");

    assertThat(slurm(late).check(JOB))
        .singleElement()
        .matches(
            found -> !found.isError() && found.message().contains("#SBATCH --exclusive below"));
    assertThat(slurm(quoted).check(JOB)).isEmpty();
  }

  @Test
  void theHouseFooterShowsThatAJobWasStopped(@TempDir Path directory) {
    JobSpec job = JobSpec.builder("stopped").step(Step.shell("kill -TERM $$")).build();

    Outcome outcome = Processes.run(directory, "bash", "-c", slurm(HOUSE).batch(job).main().text());

    assertThat(outcome.out()).contains("ends with status 143");
    assertThat(outcome.status()).isEqualTo(143);
  }

  @Test
  void aTemplatesOwnTrapStays(@TempDir Path directory) {
    JobSpec job = JobSpec.builder("stopped").step(Step.shell("kill -TERM $$")).build();
    String script = slurm(HOUSE).batch(job).main().text();

    Outcome outcome =
        Processes.run(
            directory,
            "bash",
            "-c",
            script.replace("set -eo pipefail", "trap 'echo own; exit 1' TERM\nset -eo pipefail"));

    assertThat(outcome.out()).contains("own");
  }

  private static Slurm slurm(String template) {
    return Slurm.create()
        .withTemplates(Templates.standard().with(Templates.Output.SLURM, template));
  }
}
