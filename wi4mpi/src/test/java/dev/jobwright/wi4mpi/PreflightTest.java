package dev.jobwright.wi4mpi;

import static dev.jobwright.core.Mpi.Implementation.MPICH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs translated jobs under real bash, against prefixes that hold empty files. */
class PreflightTest {
  private static final List<String> FILES =
      List.of(
          "w/lib_MPICH/libwi4mpi_MPICH.so",
          "r/lib64/libmpi.so",
          "r/lib64/libmpifort.so",
          "w/lib/libmpi.so");

  @TempDir Path folder;

  @BeforeEach
  void makePrefixes() throws IOException {
    for (String file : FILES) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.createFile(folder.resolve(file));
    }
  }

  @Test
  void librariesAreFoundInLib64() {
    assertThat(run(folder + "/w", folder + "/r").succeeded())
        .isEqualTo(folder + "/r/lib64/libmpi.so\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aMissingLibraryIsNamed(int missing) throws IOException {
    Path file = folder.resolve(FILES.get(missing));
    Files.delete(file);

    assertStops(run(folder + "/w", folder + "/r"), "/" + file.getFileName() + ", which is missing");
  }

  @Test
  void anUnsetRootIsNamed() {
    assertStops(run("", folder + "/r"), "WI4MPI_ROOT: set it to the prefix of Wi4MPI");
    assertStops(run(folder + "/w", ""), "MPICH_ROOT: set it to the prefix of MPICH");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r", "/a b", "/a:b"})
  void aRootThatWouldBeSplitIsNamed(String root) {
    assertStops(run(folder + "/w", root), "no blank or colon: " + root);
  }

  @Test
  void longPrefixesGetLinesOfTheirOwn() {
    String prefix = "/opt/spack/opt/spack/linux-rhel9-zen4/gcc-13.2.0/mpi-abcdefgh";
    Step step =
        Step.builder("./hello")
            .translation(
                MpiTranslation.fromInterface(MPICH).withRoot(prefix).withTargetRoot(prefix))
            .build();
    String script = Bash.create().script(JobSpec.builder("job").step(step).build()).main().text();

    assertThat(script.lines()).allMatch(line -> line.length() <= 120);
    assertStops(Processes.run(folder, "bash", "-c", script), prefix + "/lib_MPICH/");
  }

  private Outcome run(String wi4mpi, String mpich) {
    Step step =
        Step.builder("printenv")
            .args("WI4MPI_RUN_MPI_C_LIB")
            .launcher(Launcher.NONE)
            .translation(
                MpiTranslation.fromInterface(MPICH).withForm(MpiTranslation.Form.VARIABLES))
            .build();
    String script = Bash.create().script(JobSpec.builder("job").step(step).build()).main().text();
    return Processes.run(
        folder,
        Map.of("WI4MPI_ROOT", wi4mpi, "MPICH_ROOT", mpich),
        "",
        List.of("bash", "-c", script));
  }

  private static void assertStops(Outcome outcome, String message) {
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message);
  }
}
