package dev.jobwright.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.Word;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PbsImporterTest {
  private static Imported parse(String lines) {
    return PbsImporter.create()
        .parse("old.sh", "#!/bin/bash -l\n" + lines + "\ncd $PBS_O_WORKDIR\n");
  }

  @Test
  void typesLikeNodes() {
    JobSpec job =
        parse(
                """
                #PBS -N fit -q main -A lab -V -W umask=022 -J 0-9:3%2
                #PBS -l select=2:ncpus=8:mpiprocs=4:ompthreads=2:mem=16GB:ngpus=2:gpu_type=a100
                #PBS -l walltime=90:00,place=scatter:exclhost \\
                  -j oe -o fit.^array_index^\
                """)
            .job();

    assertThat(job)
        .isEqualTo(
            JobSpec.builder("fit")
                .account("lab")
                .queue("main")
                .inheritEnv(true)
                .resources(
                    Resources.builder()
                        .nodes(2)
                        .tasksPerNode(4)
                        .cpusPerTask(2)
                        .memory(MemoryRequest.perNode(Memory.ofGibibytes(16)))
                        .gpus(GpuRequest.perNode(2))
                        .exclusive(true)
                        .timeLimit(Duration.ofMinutes(90))
                        .build())
                .array(ArraySpec.range(0, 9, 3).withThrottle(2))
                .stdout(Word.text("fit.").append(Word.arrayIndex()))
                .with(PbsOptions.builder().chunkResource("gpu_type", "a100").build())
                .script(Script.of("/bin/bash -l", "cd $PBS_O_WORKDIR\n"))
                .build());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"2:ncpus=4", "1:system=polaris", "1:ncpus=5:mpiprocs=2", "1:ncpus=1+2:ncpus=4"})
  void keepsOtherChunksNative(String select) {
    JobSpec job = parse("#PBS -l select=" + select).job();

    assertThat(job.resources()).isEqualTo(Resources.builder().build());
    assertThat(job.extension(PbsOptions.class).orElseThrow().resources())
        .containsEntry("select", select);
  }

  @Test
  void keepsFilesPrivateAsPbsDoes() {
    assertThat(Pbs.create().render(parse("#PBS -N a").job()).main().text())
        .contains("#PBS -W umask=077\n");
  }

  @Test
  void warnsOfTheDirectoryAndOfLateDirectives() {
    Imported imported = PbsImporter.create().parse("old.sh", "#PBS -N a\n./run\n#PBS -N b\n");

    assertThat(imported.job().name()).isEqualTo("a");
    assertThat(imported.warnings())
        .map(Diagnostic::message)
        .anyMatch(text -> text.contains("in your home directory"))
        .anyMatch(text -> text.contains("follows the first command, on line 2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-l nodes=2:ppn=4 | Torque",
        "-t 1-5 | Torque",
        "-N a # why | no option",
        "-N \"a | open quote",
        "-I | batch jobs"
      })
  void refusesWithTheLine(String directive, String cause) {
    assertThatThrownBy(() -> parse("#PBS " + directive))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            RefusedException.class,
            refused -> assertThat(refused.errors()).allMatch(one -> one.line().orElse(0) == 2));
  }
}
