package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code jobwright shell}, with commands that first enter the test bed. */
class ShellCommandIT {
  private static final String CTRL_C = "\u0003";

  private final TestBed bed = TestBed.open();
  private final Map<String, String> env =
      Map.of(
          "PATH", bed.directory() + ":" + System.getenv("PATH"), "LC_ALL", "C", "SHELL", "/bin/sh");
  private @Nullable Process terminal;

  @BeforeEach
  void writeCommands() {
    for (String tool : List.of("ssh", "srun", "salloc")) {
      bed.write(
          tool,
          "#!/bin/sh\nexec '%s' run /usr/bin/%s \"$@\"\n"
              .formatted(Project.root().resolve("testbed/testbed"), tool));
    }
  }

  @AfterEach
  void hangUp() {
    if (terminal != null) {
      terminal.destroy();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--to=srun", "--to=salloc", "--ssh=head"})
  void theJobHasTheTerminalAndGetsCtrlCAndGivesItsStatus(String option) throws Exception {
    bed.write(
        "job.yaml",
        """
        env: {TEXT: 'größe "!" $1 \\ *'}
        shell: |
          trap 'exit 7' INT
          [[ -t 0 && -t 1 ]]
          touch started
          read -r typed
          echo "$typed in $SLURM_JOB_NAME: $TEXT" >seen
          while true; do sleep 0.1; done
        """);

    Process shell = startInTerminal(option);
    awaitFile("started");
    type(shell, "hello\n");
    awaitFile("seen");
    type(shell, CTRL_C);

    assertThat(statusOf(shell)).as(bed.read("screen")).isEqualTo(7);
    assertThat(bed.read("seen")).isEqualTo("hello in job: größe \"!\" $1 \\ *\n");
  }

  @Test
  void ctrlCWithdrawsAJobThatIsStillQueued() throws Exception {
    String name = "queued-" + bed.directory().getFileName();
    bed.write("job.yaml", "name: " + name + "\nslurm: {options: {begin: now+1day}}");

    Process shell = startInTerminal("--on=slurm");
    TestBed.await("the request", () -> bed.read("screen").contains("queued and waiting"));
    type(shell, CTRL_C);

    assertThat(statusOf(shell)).isNotZero();
    assertThat(bed.run("squeue", "-h", "-t", "all", "-n", name, "-o", "%T").succeeded())
        .isEqualTo("CANCELLED\n");
  }

  @Test
  void withoutATerminalAJobWithNoStepsReadsCommandsFromThePipe() {
    bed.write("job.yaml", "name: piped");

    Outcome outcome =
        Processes.run(
            bed.directory(), env, "echo $SLURM_JOB_NAME; exit 5\n", command("--ssh=head"));

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("piped\n");
    assertThat(outcome.status()).isEqualTo(5);
  }

  private List<String> command(String option) {
    return RunCommandsTest.command("shell", "job.yaml", option, "--dir=" + bed.directory());
  }

  private Process startInTerminal(String option) throws IOException {
    Processes.assumeInstalled("script");
    String line = "exec " + Shell.BASH.command(Words.texts(command(option)));
    ProcessBuilder script =
        new ProcessBuilder("script", "--quiet", "--return", "--command", line, "/dev/null")
            .directory(bed.directory().toFile())
            .redirectErrorStream(true)
            .redirectOutput(bed.directory().resolve("screen").toFile());
    script.environment().putAll(env);
    terminal = script.start();
    return terminal;
  }

  private void awaitFile(String name) {
    TestBed.await(name, () -> Files.exists(bed.directory().resolve(name)));
  }

  private static void type(Process shell, String keys) throws IOException {
    shell.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
    shell.getOutputStream().flush();
  }

  private static int statusOf(Process shell) throws InterruptedException {
    assertThat(shell.waitFor(2, TimeUnit.MINUTES)).as("ended").isTrue();
    return shell.exitValue();
  }
}
