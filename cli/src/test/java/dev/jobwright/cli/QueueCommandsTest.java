package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code list}, {@code hold}, {@code release} and {@code --follow}, each as its own process. */
class QueueCommandsTest {
  private static final String GATE = "for _ in $(seq 900); do [ -e go ] && break; sleep 0.1; done";

  @TempDir Path directory;

  private Outcome jobwright(String... args) {
    Processes.assumeInstalled("bash");
    return Processes.run(
        directory,
        Map.of("XDG_STATE_HOME", directory.resolve("state").toString()),
        "",
        RunCommandsTest.command(args));
  }

  @Test
  void listsHoldsReleasesAndFollows() throws IOException {
    Files.writeString(
        directory.resolve("w.yaml"),
        """
        kind: workflow
        jobs:
          - {name: first, shell: 'GATE; echo one'}
          - {name: then this, after: first, shell: printf two}
        """
            .replace("GATE", GATE));
    jobwright("submit", "w.yaml").succeeded();

    assertThat(jobwright("hold", "local:1.0", "local:1.1").err())
        .isEqualTo(
            """
            local:1.0: nothing to hold: running
            local:1.1: held (it was held by its user)
            """);
    assertThat(jobwright("list").succeeded())
        .isEqualTo(
            """
            local:1.0 first: running
            local:1.1 then this: held (it was held by its user)
            """);
    JsonNode held = new ObjectMapper().readTree(jobwright("list", "--json").succeeded()).get(1);
    assertThat(held.get("id").asText() + " " + held.get("state").asText())
        .isEqualTo("local:1.1 held");
    assertThat(jobwright("release", "local:1.1").err()).isEqualTo("local:1.1: pending\n");

    Files.createFile(directory.resolve("go"));
    assertThat(jobwright("logs", "--follow", "local:1.0", "local:1.1").succeeded())
        .isEqualTo("[local:1.0] one\n[local:1.1] two\n");
    assertThat(jobwright("logs", "-f", "local:1.1").succeeded()).isEqualTo("two");
    assertThat(jobwright("list").succeeded()).isEmpty();
    assertThat(jobwright("hold", "local:1.7").status()).isOne();
  }

  @Test
  void runPrintsALineBeforeItsJobEndsAndLabelsWholeLinesOfTasks() throws IOException {
    Files.writeString(
        directory.resolve("j.yaml"),
        """
        name: tasks
        array: 1-2
        env: {I: "${array.index}"}
        shell: 'printf "half "; sleep 0.3; echo "of $I"; GATE; exit $((I - 1))'
        """
            .replace("GATE", "[ $I = 1 ] || { " + GATE + "; }"));

    Outcome early = jobwright("run", "j.yaml", "--follow", "--timeout", "3s");
    Files.createFile(directory.resolve("go"));
    Outcome whole = jobwright("run", "j.yaml", "--follow", "--json");

    assertThat(early.status()).isEqualTo(ExitStatus.STILL_GOING);
    assertThat(early.out().lines()).isSubsetOf("[task 1] half of 1", "[task 2] half of 2");
    assertThat(early.out()).contains("[task 1] half of 1\n");
    assertThat(whole.status()).isOne();
    assertThat(whole.err().lines()).containsOnlyOnce("[task 1] half of 1", "[task 2] half of 2");
    assertThat(new ObjectMapper().readTree(whole.out()).get(0).get("state").asText())
        .isEqualTo("failed");
  }
}
