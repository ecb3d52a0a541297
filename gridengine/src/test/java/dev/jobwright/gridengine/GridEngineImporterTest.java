package dev.jobwright.gridengine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.Word;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridEngineImporterTest {
  private static Imported parse(String lines) {
    return GridEngineImporter.create().parse("old.sh", "#!/bin/bash -l\n" + lines + "\n./run\n");
  }

  @Test
  void aLongNameThatBeginsWithADigitIsRenderedAsItsImportIs() {
    String directive = "#$ -N _" + "7".repeat(99) + "\n";

    for (String line : new String[] {"#$ -N " + "7".repeat(120) + "\n", directive}) {
      JobSpec job = GridEngineImporter.create().parse("a.sh", line + "true\n").job();
      assertThat(GridEngine.create().render(job).main().text()).contains(directive);
    }
  }

  @Test
  void typesWhatMeansTheSameOnEveryCluster() {
    JobSpec job =
        parse(
                """
                #$ -N fit -A lab -q a.q,b.q -cwd -V # why
                #$ -l h_rt=5400,mem=2G -pe smp 4 -t 2-10:2 -tc 3
                #$ -o logs/$JOB_NAME.$TASK_ID -j yes -m be -S /bin/bash\
                """)
            .job();

    assertThat(job)
        .isEqualTo(
            JobSpec.builder("fit")
                .account("lab")
                .queue("a.q", "b.q")
                .inheritEnv(true)
                .resources(
                    Resources.builder().cpusPerTask(4).timeLimit(Duration.ofMinutes(90)).build())
                .array(ArraySpec.range(2, 10, 2).withThrottle(3))
                .stdout(
                    Word.text("logs/").append(Word.jobName()).append(".").append(Word.arrayIndex()))
                .with(
                    GridEngineOptions.builder()
                        .parallelEnvironment("smp")
                        .resource("mem", "2G")
                        .option("-m be")
                        .build())
                .script(Script.of("/bin/bash -l", "./run\n"))
                .build());
  }

  @Test
  void keepsErrorsApartAndNamesTheLogsInADirectory() {
    JobSpec job = parse("#$ -cwd -o logs/").job();

    assertThat(job.stdout())
        .hasValue(Word.text("logs/").append(Word.jobName()).append(".o").append(Word.jobId()));
    assertThat(job.stderr()).hasValue(Word.jobName().append(".e").append(Word.jobId()));
  }

  @Test
  void aLateDirectiveCountsAndStaysInTheBody() {
    JobSpec job = parse("#$ -cwd\ncat <<'END'\n#$ -N late\nEND").job();

    assertThat(job.name()).isEqualTo("late");
    assertThat(job.script().orElseThrow().body()).contains("\n#$ -N late\nEND");
  }

  @Test
  void warnsOfAStatusThatWasAnOrder() {
    assertThat(
            parse("#$ -wd $HOME/x\n[ -e a ] || exit 99\nexit 1000 # exit 99\nexit 100").warnings())
        .map(warning -> warning.line().orElse(0))
        .containsExactly(3, 5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-N a | in your home directory",
        "-cwd -N a -N b | overruled",
        "-cwd -o logs | imported as a file",
        "-cwd -o login:/a.out | names a host",
        "-cwd -S /bin/csh | different interpreters",
        "-cwd -P <project> | placeholder",
        "-cwd -pe orte 8 | taken to be tasks"
      })
  void tellsOfWhatMaySurprise(String directive, String message) {
    assertThat(parse("#$ " + directive).warnings())
        .map(Diagnostic::message)
        .anyMatch(text -> text.contains(message));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-N two words",
        "-pe mpi 4-16",
        "-pe smp",
        "-t 0-3",
        "-sync y",
        "-S /bin/sh@a,/bin/csh"
      })
  void refusesWithTheLine(String directive) {
    assertThatThrownBy(() -> parse("#$ -cwd\n#$ " + directive))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refused -> assertThat(refused.errors()).allMatch(one -> one.line().orElse(0) == 3));
  }
}
