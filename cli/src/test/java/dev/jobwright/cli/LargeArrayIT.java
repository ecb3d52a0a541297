package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs examples/arrays with 2,500 rows, on a Slurm whose {@code MaxArraySize} is 1,001. */
class LargeArrayIT {
  private static final int ROWS = 2500;
  private static final int FIRST_NUMBER = 1_000_001;

  private final TestBed bed = TestBed.open();

  private Outcome jobwright(String... args) {
    List<String> command = RunCommandsTest.command(args);
    command.addAll(List.of("--ssh", "head", "--dir", bed.directory().toString()));
    Map<String, String> env =
        Map.of(
            "PATH",
            bed.directory() + ":" + System.getenv("PATH"),
            "TESTBED",
            Project.root().resolve("testbed/testbed").toString());
    return Processes.run(bed.directory(), env, "", command);
  }

  private String submit(String array, int badRow) {
    bed.write("ssh", "#!/bin/sh\nexec \"$TESTBED\" run ssh \"$@\"\n");
    bed.write(
        "numbers.csv",
        IntStream.range(0, ROWS)
            .mapToObj(row -> row == badRow ? "many" : "" + (FIRST_NUMBER + row))
            .collect(Collectors.joining("\n", "number\n", "\n")));
    bed.write(
        "factors.yaml",
        Processes.read(Project.example("arrays/factors.yaml")) + "array: " + array + "\n");
    return jobwright("submit", "factors.yaml", "--on", "slurm").succeeded().strip();
  }

  /** Each run of a task leaves a log of its own: this is its index, and the number that it got. */
  private List<String> runs() throws IOException {
    try (Stream<Path> logs = Files.list(bed.directory().resolve("factors"))) {
      return logs.map(
              log ->
                  log.getFileName().toString().replaceAll("-.*", " ")
                      + Processes.read(log).replaceAll("(?s):.*", ""))
          .toList();
    }
  }

  @Test
  void someRowsOfEachPartRunAndTheBadOneIsNamed() throws IOException {
    String id = submit("999-1001,2499", 1001);

    Outcome end = jobwright("status", id, "--wait");

    assertThat(end.status()).isOne();
    assertThat(end.out()).contains("3 succeeded").endsWith("; failed: task 1001 (number=many)\n");
    assertThat(runs())
        .containsExactlyInAnyOrder("999 1001000", "1000 1001001", "1001 factor", "2499 1002500");
    assertThat(jobwright("logs", id).err()).contains("==> task 2499 (number=1002500) <==");
    assertThat(jobwright("list", "--runs").succeeded()).contains("1 of 1 queued", id + " factors");
  }

  @Test
  @EnabledIfSystemProperty(
      named = "jobwright.slow",
      matches = "true",
      disabledReason = "2,500 tasks take minutes: add -Djobwright.slow=true")
  void eachRowRunsExactlyOnce() throws IOException {
    String id = submit("0-2499%6", -1);

    // One process may take only so long.
    Outcome end;
    do {
      end = jobwright("status", id, "--timeout", "1m", "--poll", "20s");
    } while (end.status() == ExitStatus.STILL_GOING);

    assertThat(end.succeeded()).contains("(2500 succeeded)");
    assertThat(runs())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, ROWS).mapToObj(row -> row + " " + (FIRST_NUMBER + row)).toList());
  }
}
