package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each command is a process of its own, as it is for users. */
class RunCommandsTest {
  @TempDir Path directory;

  static List<String> command(String... args) {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    line.addAll(List.of(args));
    return line;
  }

  private Outcome run(List<String> command) {
    Processes.assumeInstalled("bash");
    return Processes.run(
        directory,
        Map.of("XDG_STATE_HOME", directory.resolve("state").toString(), "TERM", "xterm"),
        "",
        command);
  }

  private Outcome jobwright(String... args) {
    return run(command(args));
  }

  @Test
  void runsTheExampleWorkflowAndPrintsPlainLinesInAPipe() {
    Outcome run = jobwright("run", Project.example("workflows/pipeline.yaml").toString());

    assertThat(run.succeeded()).isEqualTo("mean 500.5\n");
    assertThat(run.err())
        .contains("local:1.1 sum: succeeded (4 succeeded)\n")
        .doesNotContain("\r", "\u001b");
  }

  @Test
  void aHandlerThatIsNotNeededIsNoFailureButAnyOtherSkippedJobIs() throws IOException {
    Files.writeString(
        directory.resolve("w.yaml"),
        """
        kind: workflow
        jobs:
          - {name: work, command: ["${params.program}"]}
          - {name: next, after: work, command: "true"}
          - {name: alert, after: {job: work, on: failure}, command: "true"}
        """);

    assertThat(jobwright("run", "w.yaml", "--set", "program=true").status()).isZero();
    assertThat(jobwright("status", "--wait", "local:1.0", "local:1.2").succeeded())
        .contains("local:1.2 skipped");
    assertThat(jobwright("run", "w.yaml", "--set", "program=false").status()).isOne();
    assertThat(jobwright("status", "--wait", "local:2.1", "local:2.2").status()).isOne();
  }

  @Test
  void aWarningFromReadingTheFileIsPrintedOnce() throws IOException {
    Files.writeString(directory.resolve("job.yaml"), "command: echo $HOME");
    Files.writeString(
        directory.resolve("w.yaml"), "kind: workflow\njobs: [{name: a, command: echo $HOME}]");

    assertThat(jobwright("run", "job.yaml").err()).containsOnlyOnce("[stays-text]");
    assertThat(jobwright("run", "w.yaml").err()).containsOnlyOnce("[stays-text]");
  }

  @Test
  void aFailingJobExitsOneAndIsDescribedAsJson() throws IOException {
    Files.writeString(directory.resolve("bad.yaml"), "shell: exit 3");

    Outcome run = jobwright("run", "bad.yaml", "--json");

    assertThat(run.status()).isOne();
    assertThat(new ObjectMapper().readValue(run.out(), Object[].class))
        .containsExactly(
            Map.of(
                "id", "local:1", "name", "bad", "state", "failed", "final", true, "exitCode", 3));
  }

  @Test
  void aJobOutlivesItsSubmitterAndIsFollowedAndCancelledByOthers() throws IOException {
    Files.writeString(
        directory.resolve("long.yaml"), "shell: echo ${0:+started}; touch started; exec sleep 600");

    String id = jobwright("submit", "long.yaml").succeeded().strip();
    TestBed.await("the start", () -> Files.exists(directory.resolve("started")));

    Outcome impatient = jobwright("status", id, "--timeout", "1s");
    assertThat(impatient.status()).isEqualTo(3);
    assertThat(impatient.err()).contains("gave up waiting after 1s");
    assertThat(impatient.out()).isEqualTo("local:1 running\n");
    assertThat(jobwright("logs", id).succeeded()).isEqualTo("started\n");
    jobwright("cancel", id).succeeded();
    assertThat(jobwright("status", "--wait", "--on", "local", "1").out())
        .startsWith("local:1 cancelled");
  }

  @Test
  void onATerminalProgressIsOneLineAndCtrlCStopsALocalJob() throws IOException {
    Processes.assumeInstalled("script");
    Files.writeString(directory.resolve("long.yaml"), "shell: exec sleep 600");
    Files.write(directory.resolve("words"), command("run", "long.yaml"));

    // Types Ctrl-C once the line of progress has appeared.
    run(
        List.of(
            "bash",
            "-c",
            """
            { for _ in {1..1200}; do grep -qs ':[0-9][0-9] running' screen && break; sleep 0.2; done; printf '\\3'; } |
              SHELL=/bin/bash script -qfc 'mapfile -t words <words; exec "${words[@]}"' screen
            """));

    assertThat(Processes.read(directory.resolve("screen")))
        .containsPattern("\r\u001b\\[K\\d+:\\d\\d running")
        .contains("cancelled");
    assertThat(jobwright("status", "--wait", "local:1").out()).startsWith("local:1 cancelled");
  }

  @Test
  void refusesBadInputBeforeAnythingRuns() throws IOException {
    Path cycle =
        Files.writeString(
            directory.resolve("cycle.yaml"),
            "kind: workflow\njobs: [{name: a, after: a, command: ./a}]");

    assertThat(Cli.jobwright("run", cycle))
        .matches(run -> run.status() == 1 && run.err().contains("cycle.yaml:2"));
    assertThat(Cli.jobwright("submit", cycle, "--dry-run").status()).isOne();
    assertThat(Cli.jobwright("run", cycle, "--timeout", "5"))
        .matches(run -> run.status() == 2 && run.err().contains("5m"));
    assertThat(Cli.jobwright("status", "42"))
        .matches(run -> run.status() == 1 && run.err().contains("slurm:42"));
    assertThat(Cli.jobwright("cancel", "--on", "local", "slurm:42").err())
        .contains("not the id of a local job");
  }

  /** Runs bash code in which {@code "$@"} is the command. */
  private Outcome inBash(String code, String... args) {
    return run(Copies.plusAll(List.of("bash", "-c", code, "-"), command(args)));
  }

  @Test
  void aSubmissionWhoseIdCannotBePrintedExitsFour() throws IOException {
    assumeTrue(Files.exists(Path.of("/dev/full")), "needs /dev/full");
    Files.writeString(directory.resolve("job.yaml"), "command: id");

    Outcome submit = inBash("\"$@\" >/dev/full", "submit", "job.yaml");

    assertThat(submit.status()).isEqualTo(4);
    assertThat(submit.err()).contains("local:1 job: submitted", "cannot write to standard output");
    jobwright("status", "--wait", "local:1").succeeded();
  }

  @Test
  void aLocalJobGoesOnWhenTheTerminalHangsUp() throws IOException {
    Files.writeString(
        directory.resolve("job.yaml"), "shell: touch started; until [ -e go ]; do sleep 0.1; done");

    Outcome run =
        inBash(
            "\"$@\" & until [[ -e started ]]; do sleep 0.1; done; kill -HUP $!; wait; touch go",
            "run",
            "job.yaml");

    assertThat(run.err()).contains("jobwright cancel local:1");
    assertThat(jobwright("status", "--wait", "local:1").out()).isEqualTo("local:1 succeeded\n");
  }

  @Test
  void aKeyRunsAJobOnceAndListShowsItsRun() throws IOException {
    Files.writeString(directory.resolve("job.yaml"), "shell: echo ran >>count; echo done");

    jobwright("run", "job.yaml", "--key", "order 7").succeeded();
    Outcome again = jobwright("run", "job.yaml", "--key", "order 7");

    assertThat(again.succeeded()).isEqualTo("done\n");
    assertThat(again.err()).contains("local:1 job: was submitted before");
    assertThat(directory.resolve("count")).hasContent("ran");
    assertThat(jobwright("list", "--runs").succeeded())
        .matches(
            "\\S+ local .jobwright/job-\\w+ \\(key order 7\\): 1 of 1 queued\n  local:1 job\n");
  }

  @Test
  void aKeyIsRefusedIfItsNumberHasGoneToAnotherJob() throws IOException {
    Files.writeString(directory.resolve("bad.yaml"), "shell: exit 9");
    Files.writeString(directory.resolve("good.yaml"), "command: id");
    jobwright("run", "bad.yaml", "--key", "night");
    Files.move(directory.resolve("state"), directory.resolve("former"));
    assertThat(jobwright("run", "good.yaml").err()).contains("local:1 good: succeeded");

    Outcome again = jobwright("run", "bad.yaml", "--key", "night");

    assertThat(again.status()).isOne();
    assertThat(again.err()).contains("was local:1", "its end is not known");
  }

  @Test
  void bytesThatAreNotUtf8ArePassedOnAsTheyAre() throws IOException {
    byte[] latin1 = "Grüße\0\r\n".repeat(750_000).getBytes(StandardCharsets.ISO_8859_1);
    Files.write(directory.resolve("data"), latin1);
    Files.writeString(directory.resolve("job.yaml"), "command: [cat, data]");

    Outcome run = inBash("\"$@\" >printed", "run", "job.yaml");

    assertThat(run.err()).doesNotContain("left out");
    assertThat(Files.mismatch(directory.resolve("printed"), directory.resolve("data")))
        .isEqualTo(-1);
  }

  @Test
  void theLogsOfTasksAreLabelledAndTheFailedOneComesFirst() throws IOException {
    Files.writeString(
        directory.resolve("job.yaml"),
        """
        rows: [{city: Oslo}, {city: Bern}, {city: Rome}]
        command: [sh, -c, 'echo "in $0"; [ "$0" != Rome ]', "${row.city}"]
        """);

    Outcome run = inBash("\"$@\" 2>&1", "run", "job.yaml");

    assertThat(run.out())
        .endsWith(
            """
            ==> task 2 (city=Rome): failed, exit code 1 <==
            in Rome
            ==> task 0 (city=Oslo) <==
            in Oslo
            ==> task 1 (city=Bern) <==
            in Bern
            """);
    assertThat(jobwright("logs", "local:1").succeeded()).isEqualTo("in Rome\nin Oslo\nin Bern\n");
    assertThat(jobwright("logs", "local:1_1")).isEqualTo(new Outcome(0, "in Bern\n", ""));
  }

  @Test
  void aWaitOutlastsAFirstQueryThatFailsAndVerboseShowsEachCommand() throws IOException {
    Outcome wait =
        withSqueue(
            "[ -e asked ] || { touch asked; echo 'Socket timed out' >&2; exit 1; }\n"
                + "echo '42|42|4000000000|FAILED|768|NonZeroExitCode|'");

    assertThat(wait.out()).startsWith("slurm:42 failed, exit code 3");
    assertThat(wait.err())
        .containsPattern("(?m)^\\+ on this machine, \\d+ ms, status 1: .*squeue")
        .containsPattern("(?m)^\\+ on this machine, \\d+ ms, status 0: .*squeue");
  }

  @Test
  void aWaitEndsAtOnceIfTheSchedulersCommandIsMissing() throws IOException {
    Outcome wait = withSqueue("exec no-such-program");

    assertThat(wait.status()).isOne();
    assertThat(wait.err()).contains("error: squeue was not found");
  }

  private Outcome withSqueue(String code) throws IOException {
    Files.writeString(directory.resolve("squeue"), "#!/bin/sh\n" + code + "\n");
    Files.writeString(directory.resolve("sacct"), "#!/bin/sh\n");
    return inBash(
        "chmod +x squeue sacct; PATH=$PWD:$PATH \"$@\"",
        "status",
        "--timeout=2m",
        "--verbose",
        "slurm:42");
  }

  @Test
  void aJobWithAQueueAndNoSchedulerRunsHereAfterOneWarning() throws IOException {
    Files.writeString(directory.resolve("a.yaml"), "{command: echo ran, queue: gpu, gpus: 1}");

    Outcome run = jobwright("run", "a.yaml");

    assertThat(run.succeeded()).isEqualTo("ran\n");
    assertThat(run.err()).containsOnlyOnce("without --on");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aDirectoryThatTheLocaleCannotNameIsRefused() {
    String inFolder = "mkdir $'d\\303\\251' && cd d* && LC_ALL=C \"$@\"";
    List<String> render =
        command("render", Project.example("hello.yaml").toString(), "--to", "shell");
    List<String> line = Copies.plusAll(List.of("bash", "-c", inFolder, "bash"), render);

    Outcome refused = run(Copies.plusAll(line, List.of("--out", "gen")));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("the current directory", "LC_ALL=C.UTF-8");
    assertThat(run(List.of("bash", "-c", "rmdir d* && ls")).succeeded()).isEmpty();
    assertThat(run(line).succeeded()).startsWith("#!");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLogFolderThatTheLocaleCannotNameIsRefused() throws IOException {
    Files.writeString(directory.resolve("a.yaml"), "{command: ls, stdout: lögs/a.out}");
    List<String> render = command("render", "a.yaml", "--to", "slurm", "--out", "gen");

    assertThat(run(Copies.plusAll(List.of("env", "LC_ALL=C"), render)).err())
        .contains("error: the path lögs is not text", "LC_ALL=C.UTF-8");
  }
}
