package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command gets a signal while it submits a chain of 40 jobs to the real Slurm. */
class InterruptedSubmissionIT {
  private static final int JOBS = 40;

  private final TestBed bed = TestBed.open();
  private final Map<String, String> env =
      Map.of("PATH", bed.directory() + ":" + System.getenv("PATH"));

  @BeforeEach
  void write() {
    bed.write(
        "ssh",
        """
        #!/bin/bash
        echo 'PATH=%1$s:$PATH' >%1$s/.bash_profile
        exec '%2$s' run env HOME=%1$s bash -c "${@: -1}"
        """
            .formatted(bed.directory(), Project.root().resolve("testbed/testbed")));
    // The sixth call queues its job, and answers only when the test lets it.
    bed.write(
        "sbatch",
        """
        #!/bin/bash
        id=$(/usr/bin/sbatch "$@")
        if [[ $* == *-j5.sbatch ]]; then touch reached; until [[ -e go ]]; do sleep 0.1; done; fi
        [[ -e fast ]] || sleep 0.3
        echo "$id"
        """);
    bed.write(
        "chain.yaml",
        "kind: workflow\njobs:\n- {name: j0, command: id, slurm: {options: {begin: now+1day}}}\n"
            + IntStream.range(1, JOBS)
                .mapToObj(i -> "- {name: j%d, after: j%d, command: id}\n".formatted(i, i - 1))
                .collect(Collectors.joining()));
  }

  @AfterEach
  void cancel() {
    bed.write("go", "");
    bed.run("", Copies.plusAll(List.of("scancel", "--quiet"), queue()));
  }

  private List<String> command(String... args) {
    return Copies.plusAll(
        RunCommandsTest.command(args),
        List.of("--on", "slurm", "--ssh", "head", "--dir", bed.directory().toString()));
  }

  private Outcome jobwright(String... args) {
    return Processes.run(bed.directory(), env, "", command(args));
  }

  private void submitUntil(String signal) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command("submit", "chain.yaml", "--key", "chain"))
            .directory(bed.directory().toFile())
            .redirectOutput(bed.directory().resolve("out").toFile())
            .redirectError(bed.directory().resolve("err").toFile());
    builder.environment().putAll(env);
    Process submit = builder.start();
    TestBed.await(
        "the sixth job",
        () ->
            Files.exists(bed.directory().resolve("reached"))
                && bed.read("out").lines().count() == 5);
    Processes.run(bed.directory(), "kill", "-" + signal, Long.toString(submit.pid())).succeeded();
    bed.write("go", "");
    submit.waitFor();
  }

  private List<String> queue() {
    return bed.run("squeue", "-h", "-t", "all", "-o", "%i %Z")
        .succeeded()
        .lines()
        .filter(line -> line.endsWith(" " + bed.directory()))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .toList();
  }

  private static List<String> numbersIn(String text) {
    return Pattern.compile("(?<=slurm:)\\d+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM", "HUP"})
  void aSignalStopsItAndEveryQueuedIdIsPrinted(String signal) throws Exception {
    submitUntil(signal);

    assertThat(queue())
        .hasSizeBetween(6, JOBS - 1)
        .containsExactlyInAnyOrderElementsOf(numbersIn(bed.read("out")));
    assertThat(bed.read("err")).contains("was interrupted", "the first jobs are held");
  }

  @Test
  void afterSigkillTheRecordHasEveryJobAndTheKeyQueuesTheRest() throws Exception {
    submitUntil("KILL");
    TestBed.await("the end", () -> !jobwright("list", "--runs").succeeded().contains("at work"));

    String listed = jobwright("list", "--runs").succeeded();
    assertThat(listed).contains("(key chain)", " of 40 queued", "not released");
    assertThat(queue())
        .hasSizeBetween(6, JOBS - 1)
        .containsExactlyInAnyOrderElementsOf(numbersIn(listed));

    bed.write("fast", "");
    String all = jobwright("submit", "chain.yaml", "--key", "chain").succeeded();
    assertThat(queue()).hasSize(JOBS).containsExactlyInAnyOrderElementsOf(numbersIn(all));
    assertThat(jobwright("status", numbersIn(all).get(0)).succeeded()).contains("pending");
  }
}
