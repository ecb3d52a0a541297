package dev.jobwright.core;

import static dev.jobwright.core.Scripts.job;
import static dev.jobwright.core.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Set-up under real bash, with files that play the tools. */
class SetupTest {
  private static final Step WENT_ON = Step.of("echo", "went on");

  @TempDir Path directory;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), text);
  }

  private static void assertStopped(Outcome outcome, String message) {
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message);
  }

  @Test
  void aMissingCondaOrSpackNamesItsVariable() {
    Setup bare = Setup.shell("unset CONDA_EXE SPACK_ROOT; unset -f conda spack; PATH=/nowhere");
    assertStopped(run(job(WENT_ON).setup(bare, Setup.conda("ml")), directory), "CONDA_EXE");
    assertStopped(run(job(WENT_ON).setup(bare, Setup.spack("hdf5")), directory), "SPACK_ROOT");
  }

  @Test
  void aFailureOfSpackStopsTheJob() throws IOException {
    write("share/spack/setup-env.sh", "spack() { echo \"no $2\" >&2; return 1; }\n");
    assertStopped(
        run(job(WENT_ON).setup(Setup.spack("hdf5")), directory, Map.of("SPACK_ROOT", ".")),
        "no hdf5");
    assertStopped(
        run(job(WENT_ON).setup(Setup.spackUnload()), directory, Map.of("SPACK_ROOT", ".")),
        "no --all");
  }

  @Test
  void aModuleToolThatReportsNoFailureDoesNotHideOne() {
    Setup version3 = Setup.shell("MODULESHOME=/m; module() { echo \"ERROR: $*\" >&2; }");
    assertStopped(
        run(job(WENT_ON).setup(version3, Setup.modules("gcc")), directory), "gcc was not loaded");
  }

  @Test
  void aPurgeThatFailsForMoreThanAStickyModuleStopsTheJob() {
    Setup failing =
        Setup.shell("module() { printf 'ERROR: %s\\n' sticky 'no such file' >&2; return 1; }");
    assertStopped(run(job(WENT_ON).setup(failing, Setup.modulePurge()), directory), "no such file");
  }

  @Test
  void aSourcedFileKeepsWhatItDeclaresBesideHelpers() throws IOException {
    write("venv/bin/activate", "export A=venv\n");
    write("site.sh", "declare -x B=declared\n");
    JobSpec.Builder job =
        job(Step.of("printenv", "A", "B")).setup(Setup.venv("venv"), Setup.source("site.sh"));
    assertThat(run(job, directory).succeeded()).isEqualTo("venv\ndeclared\n");
  }

  @Test
  void aSourcedFileThatTurnsOffErrorsHidesNoLaterOne() throws IOException {
    write("lax.sh", "set +e\n");
    Setup failing = Setup.shell("cd absent\necho went on");
    assertStopped(run(job(WENT_ON).setup(Setup.source("lax.sh"), failing), directory), "absent");
  }
}
