package dev.jobwright.wi4mpi;

import static dev.jobwright.core.Mpi.Implementation.MPICH;
import static dev.jobwright.core.Mpi.Implementation.OPEN_MPI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Debugger;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A user's own wi4mpi.ftl. */
class Wi4mpiTemplateTest {
  private static final String STANDARD =
      Processes.read(
          Project.root()
              .resolve("wi4mpi/src/main/resources/dev/jobwright/wi4mpi/internal/wi4mpi.ftl"));

  @TempDir Path folder;

  /** The check compares the template's words with those of the Java API's command lines. */
  @ParameterizedTest
  @EnumSource(MpiTranslation.Form.class)
  void theStandardTemplatePrintsEveryWordOfEachForm(MpiTranslation.Form form) {
    JobSpec job = job(Step.builder("./a").translation(translation(form)));

    assertThat(bash("<#-- Ours. -->\n" + STANDARD).check(job)).isEqualTo(Bash.create().check(job));
  }

  @Test
  void aLostArgumentDrawsAWarning() {
    JobSpec job = job(Step.builder("./a").translation(translation(MpiTranslation.Form.WRAPPER)));

    assertThat(bash(STANDARD.replace("<#if from??> -f ${from}</#if>", "")).check(job))
        .filteredOn(found -> found.code().equals("template"))
        .extracting(found -> found.severity() + " " + found.message())
        .containsExactly(
            "WARNING the template leaves out \"-f\"", "WARNING the template leaves out \"mpich\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"WRAPPER", "MPIRUN"})
  void swappedMpisAreAnError(MpiTranslation.Form form) {
    JobSpec job = job(Step.builder("./a").translation(translation(form)));
    String swapped =
        STANDARD.replace("${from}", "FROM").replace("${to}", "${from}").replace("FROM", "${to}");

    assertThat(bash(swapped).check(job))
        .anyMatch(found -> found.isError() && found.message().contains("the wrong way"));
  }

  @Test
  void underGdbAWarningSaysThatTheTemplateIsNotUsed() {
    JobSpec job =
        job(
            Step.builder("./a")
                .translation(translation(MpiTranslation.Form.VARIABLES))
                .debugger(Debugger.of(Debugger.Tool.GDB)));

    assertThat(bash("echo hello\n" + STANDARD).check(job))
        .anyMatch(found -> found.message().contains("wi4mpi.ftl is not used"));
  }

  @Test
  void linesAboveTheCommandAndWordsBeforeItRun() throws IOException {
    for (String file :
        List.of(
            "w/lib_MPICH/libwi4mpi_MPICH.so",
            "w/lib/libmpi.so",
            "r/lib/libmpi.so",
            "r/lib/libmpifort.so")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.createFile(folder.resolve(file));
    }
    JobSpec job =
        job(
            Step.builder("printenv")
                .args("NOTE", "WI4MPI_TO")
                .launcher(Launcher.NONE)
                .translation(
                    MpiTranslation.fromInterface(MPICH).withForm(MpiTranslation.Form.VARIABLES)));
    String template =
        "echo ${job.name} on ${to}\n" + STANDARD.replace("\nsh -c", "\nenv NOTE=${job.name} sh -c");

    String script = bash(template).script(job).main().text();

    Map<String, String> roots = Map.of("WI4MPI_ROOT", folder + "/w", "MPICH_ROOT", folder + "/r");
    assertThat(Processes.run(folder, roots, "", List.of("bash", "-c", script)).succeeded())
        .isEqualTo("it's $5 on mpich\nit's $5\nMPICH\n");
  }

  private static MpiTranslation translation(MpiTranslation.Form form) {
    return MpiTranslation.preload(MPICH, OPEN_MPI).withForm(form);
  }

  private static JobSpec job(Step.Builder step) {
    return JobSpec.builder("it's $5").step(step.build()).build();
  }

  private static Bash bash(String template) {
    return Bash.create()
        .withTemplates(Templates.standard().with(Templates.Output.WI4MPI, template));
  }
}
