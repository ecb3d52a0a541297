package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Site;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.util.List;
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

  @Test
  void theRocmExampleStopsAtMainAndPrintsABacktraceInATerminal() {
    Userland.install(bed);
    bed.write("hipcc", "#!/bin/sh\nexec gcc -x c \"$@\"\n");
    bed.write(
        "Dockerfile",
        "FROM " + Userland.IMAGE + "\nCOPY hipcc /usr/bin/\nRUN ln -s gdb /usr/bin/rocgdb\n");
    bed.run("podman", "build", "--tag=localhost/rocm", ".").succeeded();
    bed.runAsRoot("mkdir", "-p", "/shared/data", "/shared/apps").succeeded();
    bed.run(
            PROGRAM,
            List.of("sh", "-c", "mkdir -p ~/src; rm -f ~/src/a.out; cat >~/src/hellowgpu.cpp"))
        .succeeded();
    String example =
        Processes.read(Project.example("guides/rocgdb/debug.yaml"))
            .replaceAll("pull docker.io/\\S+", "pull containers-storage:localhost/rocm")
            .replaceAll("docker.io/\\S+", "localhost/rocm");
    bed.write(
        "line",
        Renderer.create()
            .render(SpecFiles.create().parseJob("debug.yaml", example), Target.SALLOC)
            .main()
            .text());

    // Each answer is typed when its prompt shows, as a person would.
    String session =
        """
        answer() { until grep -qsF "$1" screen || [ -e over ]; do sleep 0.2; done; echo "$2"; }
        { answer '(gdb)' backtrace; answer '#0' quit; answer 'Quit anyway' y; answer never ''; } |
          { timeout 200 script --quiet --return --flush --command 'bash line' screen; echo "status $?"; touch over; }
        """;
    assertThat(bed.run("bash", "-c", session).out())
        .containsSubsequence(
            "Granted job allocation",
            "REPOSITORY",
            "localhost/rocm",
            "Starting program",
            "/workdir/src/a.out",
            "Breakpoint 1, ",
            "main",
            "#0 ",
            "main",
            "hellowgpu.cpp",
            "Relinquishing job allocation",
            "status 0");
  }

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

  /** A script stands in for Forge: it notes its call, and runs what follows its own options. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "connect|SRUN|ddt --connect|0",
        "serial|SRUN|ddt --connect ./a.out|1",
        "openmp|SRUN|ddt --connect ./a.out|1",
        "cuda|SRUN|ddt --connect ./a.out|1",
        "mpi|SRUN|ddt --connect srun .*--mpi=pmix.* ./a.out|4",
        "profile|SLURM|map --profile --output=profile-[0-9]+.map srun .*--mpi=pmix.* ./a.out|4"
      })
  void forgeIsStartedOnceOutsideTheLauncherWithItsModule(
      String name, Target target, String call, int processes) {
    bed.run("mkdir", "-m", "777", "bin", "modules").succeeded();
    for (String tool : List.of("ddt", "map")) {
      bed.write(
          "bin/" + tool,
          "#!/bin/bash\necho "
              + tool
              + " \"$@\" >>calls\nwhile [[ $1 == --* ]]; do shift; done\nexec \"$@\"\n");
    }
    bed.write("modules/allinea.lua", "prepend_path('PATH', '" + bed.directory() + "/bin')\n");
    bed.write("a.out", "#!/bin/sh\necho ran >>runs\n");
    bed.run("touch", "runs").succeeded();
    Site site = SpecFiles.create().readSite(Project.example("guides/forge/swan.yaml"));
    bed.write(
        "job",
        Renderer.at(site)
            .render(Project.example("guides/forge/" + name + ".yaml"), target)
            .main()
            .text());
    bed.runInTerminal(
            "bash -lc 'module use $PWD/modules; "
                + (target == Target.SLURM ? "sbatch --wait" : "bash")
                + " job'",
            "")
        .succeeded();
    assertThat(bed.read("calls")).matches(call + "\n");
    assertThat(bed.read("runs").lines()).hasSize(processes);
  }
}
