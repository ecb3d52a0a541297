package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeCommandTest {
  @TempDir Path directory;

  private Outcome jobwright(String... args) {
    Processes.assumeInstalled("bash");
    Map<String, String> env = Map.of("XDG_STATE_HOME", directory.resolve("state").toString());
    return Processes.run(directory, env, "", RunCommandsTest.command(args));
  }

  @Test
  void resumesWithoutTheFileOrItsSheetAndCleans() throws IOException {
    Path sheet = Files.writeString(directory.resolve("cities.csv"), "city\nOslo\nRome\nBern\n");
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
            kind: workflow
            jobs:
              - {name: first, command: "true"}
              - name: visit
                after: first
                rows: {from: cities.csv}
                command: [sh, -c, 'echo "$0" >>ran; test ! -e "$0"', "${row.city}"]
              - {name: alert, after: {job: visit, on: failure}, command: "true"}
            """);
    Files.createFile(directory.resolve("Rome"));
    assertThat(jobwright("run", "w.yaml", "--key", "tour").status()).isEqualTo(1);
    for (Path gone : List.of(sheet, file, directory.resolve("ran"))) {
      Files.delete(gone);
    }

    Outcome second = jobwright("resume", "tour", "--wait");
    assertThat(second.status()).isEqualTo(1);
    assertThat(second.out()).contains("local:1.0 succeeded\n", "task 1 (city=Rome)");
    Outcome repeated = jobwright("resume", "local:1.1");
    assertThat(repeated.succeeded()).isEqualTo("local:1.0\nlocal:2.0\nlocal:2.1\n");
    assertThat(repeated.err()).contains("when this run was first resumed");

    Files.delete(directory.resolve("Rome"));
    assertThat(jobwright("resume", "--wait").succeeded()).contains("local:3.1 skipped");
    assertThat(directory.resolve("ran")).hasContent("Rome\nRome");

    String last =
        jobwright("list", "--runs")
            .succeeded()
            .replaceAll("(?s).* local (\\.jobwright/\\S+).*", "$1");
    assertThat(jobwright("resume", "./" + last + "/").err()).contains("nothing to resume");

    Outcome clean = jobwright("clean");
    assertThat(clean.succeeded().lines()).hasSize(3).contains(last);
    assertThat(clean.err()).contains("with the logs");
    Outcome none = jobwright("resume");
    assertThat(none.status()).isEqualTo(1);
    assertThat(none.err()).contains("no run was submitted from this directory");
  }
}
