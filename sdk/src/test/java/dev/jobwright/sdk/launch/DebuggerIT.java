package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebuggerIT {
  private static final String PROGRAM =
      """
      #include <stdlib.h>
      static int crash(int *nowhere) { return *nowhere; }
      int main(int argc, char **argv) { return argc > 1 ? atoi(argv[1]) : crash(0); }
      """;

  private static final String CUDA_GDB =
      "debugger: cuda-gdb, env: {PATH: \"${PATH}:/opt/cuda-gdb/bin\"}";

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "command: ./a.out, debugger: gdb|FAILED 139:0|in crash",
        "command: ./a.out 3, debugger: gdb, container: localhost/userland|FAILED 3:0|exited with"
            + " code 03",
        "command: ./a.out 0, debugger: gdb, container: /var/tmp/userland|COMPLETED 0:0|exited"
            + " normally",
        "command: ./a.out 3, debugger: {tool: gdb, commands: [break main, run, print"
            + " argc]}|COMPLETED 0:0|$1 = 2",
        "command: ./a.out, debugger: {tool: gdb, commands: [run, bt, quit]}|FAILED 139:0|in crash",
        "command: [sh, -c, kill -TRAP $$], debugger: gdb|FAILED 133:0|SIGTRAP",
        "command: ./missing, debugger: gdb|FAILED 1:0|No such file",
        "command: ./a.out, debugger: {tool: gdb, commands: [run, continue]}|FAILED 139:0|terminated"
            + " with",
        "command: ./a.out, " + CUDA_GDB + "|FAILED 139:0|in main (argc=1",
        "command: ./a.out 3, " + CUDA_GDB + "|FAILED 3:0|exited with code 03",
        "command: ./a.out 0, " + CUDA_GDB + "|COMPLETED 0:0|exited normally"
      })
  void inBatchTheJobEndsAsTheProgramDid(String keys, String end, String logged) {
    Userland.install(bed);
    bed.write("a.c", PROGRAM);
    bed.run("gcc", "-g", "a.c").succeeded();
    String script =
        Slurm.create()
            .batch(SpecFiles.create().parseJob("job.yaml", "{" + keys + "}"))
            .main()
            .text();
    assertThat(bed.awaitSlurm(bed.sbatch(script, "--output=log")))
        .as(() -> bed.read("log"))
        .isEqualTo(end);
    assertThat(bed.read("log")).contains(logged);
  }

  /** A script stands in for Wi4MPI: it sets a variable where the real one would preload MPI. */
  @Test
  void aTranslationReachesTheProgramAndNotGdb() {
    bed.run("mkdir", "-m", "777", "it's", "it's/bin").succeeded();
    bed.run(
            "sh",
            "-c",
            "cd it?s; mkdir -p lib libexec/wi4mpi; touch lib/libmpi.so lib/libmpi_mpifh.so"
                + " libexec/wi4mpi/libwi4mpi_MPICH_OMPI.so")
        .succeeded();
    bed.write("it's/bin/wi4mpi", "#!/bin/bash\nexport TRANSLATED=\"$2 to $4\"\nexec \"${@:6}\"\n");
    String yaml =
        """
        env: {WI4MPI_ROOT: "${PWD}/it's", OPENMPI_ROOT: "${WI4MPI_ROOT}"}
        command: printenv TRANSLATED
        launcher: none
        translate: {from: mpich, to: openmpi}
        debugger: {tool: gdb, commands: [show environment TRANSLATED, run]}
        """;
    String script =
        Bash.create().script(SpecFiles.create().parseJob("job.yaml", yaml)).main().text();
    Processes.assertPassesShellCheck(script);
    assertThat(bed.run("bash", "-c", script).succeeded())
        .containsSubsequence("not defined", "mpich to openmpi", "exited normally");
  }
}
