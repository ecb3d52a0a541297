package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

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

/** {@code --stage} and {@code fetch}, each in a process of its own, with another directory. */
class StageCommandsTest {
  @TempDir Path here;
  @TempDir Path there;

  @BeforeEach
  void write() throws IOException {
    Processes.assumeInstalled("bash");
    Files.writeString(here.resolve("in"), "data");
  }

  private Outcome jobwright(String... args) {
    List<String> command = RunCommandsTest.command(args);
    command.addAll(List.of("--dir", there.toString()));
    return Processes.run(here, Map.of("XDG_STATE_HOME", there + "/state"), "", command);
  }

  @Test
  void submitSendsAndFetchBringsBack() throws IOException {
    Files.writeString(here.resolve("a.yaml"), "command: cp in out\nfiles: {in: [in], out: [out]}");

    String id = jobwright("submit", "a.yaml", "--stage").succeeded().strip();
    jobwright("status", id, "--wait").succeeded();

    assertThat(jobwright("fetch", id, "--into", "back").succeeded()).isEqualTo("back/out\n");
    assertThat(here.resolve("back/out")).hasContent("data");
  }

  @Test
  void runFetchesWhatAPartlySkippedArrayMadeAndNamesAFailedTask() throws IOException {
    Files.writeString(
        here.resolve("a.yaml"),
        """
        kind: workflow
        jobs:
          - name: first
            rows: &rows [{id: x}, {id: bad}]
            command: [bash, -c, 'touch "first-$0"; test "$0" = x', "${row.id}"]
            files: {out: ["first-${row.id}"]}
          - name: second
            rows: *rows
            after: [{job: first, each: true}]
            command: [touch, "second-${row.id}"]
            files: {out: ["second-${row.id}"]}
        """);

    Outcome run = jobwright("run", "a.yaml", "--stage");

    assertThat(run.status()).isEqualTo(1);
    assertThat(here.resolve("second-x")).exists();
    assertThat(run.err())
        .contains("did not succeed: (task 1 of first, ")
        .doesNotContain("not fetched");
  }

  @Test
  void runFetchesAndFailsIfAnOutputIsMissing() throws IOException {
    Files.writeString(
        here.resolve("a.yaml"), "command: cp in out\nfiles: {in: [in], out: [out, more]}");

    Outcome run = jobwright("run", "a.yaml", "--stage");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("error: an output was not fetched:\n  more: it does not exist");
    assertThat(here.resolve("out")).hasContent("data");
  }
}
