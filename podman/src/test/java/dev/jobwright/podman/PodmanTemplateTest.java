package dev.jobwright.podman;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's own podman.ftl. {@link PodmanIT} runs one. */
class PodmanTemplateTest {
  static final String STANDARD =
      Processes.read(
          Project.root()
              .resolve("podman/src/main/resources/dev/jobwright/podman/internal/run/podman.ftl"));

  private static final JobSpec JOB =
      JobSpec.builder("a job")
          .container(ContainerSpec.builder("localhost/a").network("none").build())
          .step(Step.of("true"))
          .build();

  @Test
  void aCopyWithAnotherCommentGivesTheStandardScript() {
    assertThat(
            bash("<#-- Ours. -->\n" + STANDARD).script(JOB).main().text().replaceAll("(?m)^ +", ""))
        .isEqualTo(Bash.create().script(JOB).main().text().replaceAll("(?m)^ +", ""));
  }

  @Test
  void anotherProgramAndMoreOptionsDrawNoDiagnostic() {
    String template =
        STANDARD
            .replace("${engine}", "podman-hpc")
            .replace(" run --rm", " run --label job=${job.name} \\\n  --rm");

    assertThat(bash(template).check(JOB)).isEmpty();
    String script = bash(template).script(JOB).main().text();
    assertThat(script).contains("podman-hpc run --label job='a job' \\\n");
    Processes.assertPassesShellCheck(script);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "<#list options as~<#list options?filter(o -> o?markup_string != '--network=none') as"
            + "~WARNING~leaves out \"--network=none\"",
        "${watchdog} ${podman}~~ERROR~leaves out \"guard_podman",
        "${image} ${command}~${command}~ERROR~leaves out ${image}",
        "${podman} run~${podman}~ERROR~leaves out the subcommand run",
        "${image} ${command}~${image} --tty ${command}~ERROR~\"--tty\" after ${image}",
        "${image} ${command}~--workdir=/tmp ${image} ${command}~WARNING~gives --workdir the value",
        "run --rm~run -w /tmp --rm~WARNING~gives --workdir the value",
        "${mount}~~ERROR~leaves out \"bind_path",
        "${image} ${command}~${image}~ERROR~does not end in one command",
        "${image} ${command}~${image} ${command} | tee log~ERROR~does not end in one command",
        "${podman} run~cd /tmp && ${podman} run~ERROR~part of a list",
        "${podman} run~A=1 ${podman} run~ERROR~which is not a program"
      })
  void whatWouldChangeTheStepIsReported(
      String part, String replacement, Diagnostic.Severity severity, String message) {
    String template =
        STANDARD
            .replace("${image} \\\n  ", "${image} ")
            .replace(part, replacement == null ? "" : replacement);

    assertThat(bash(template).check(JOB))
        .singleElement()
        .satisfies(
            found -> {
              assertThat(found.severity()).isEqualTo(severity);
              assertThat(found.code()).isEqualTo("template");
              assertThat(found.message()).contains(message);
            });
  }

  @Test
  void capturedTextAndAProgramBeforeTheCommandAreKept() {
    String template =
        STANDARD
            .replace("${engine}", "${engine} --root ${job.name}")
            .replace("${image} ", "--env A=1 ${image} nice -n 5 ");

    assertThat(bash(template).check(JOB)).isEmpty();
    assertThat(bash(template).script(JOB).main().text()).contains("podman --root 'a job' run ");
  }

  @Test
  void aCallThatMayNotRunIsAnError() {
    assertThat(bash(STANDARD.replace("${mount}", "echo \\\n${mount}")).check(JOB))
        .singleElement()
        .matches(found -> found.isError() && found.message().contains("misplaces \"bind_path"));
  }

  private static Bash bash(String template) {
    return Bash.create()
        .withTemplates(Templates.standard().with(Templates.Output.PODMAN, template));
  }
}
