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

class UsageCommandTest {
  @TempDir Path directory;

  private Outcome jobwright(String... args) {
    Processes.assumeInstalled("bash");
    Map<String, String> env = Map.of("XDG_STATE_HOME", directory.resolve("state").toString());
    return Processes.run(directory, env, "", RunCommandsTest.command(args));
  }

  @Test
  void tellsWhichTaskRanOutOfTimeAndWhatToAskFor() throws IOException {
    Files.writeString(
        directory.resolve("job.yaml"),
        """
        name: naps
        rows: [{seconds: 0}, {seconds: 600}]
        resources: {time: 3s}
        command: [sleep, "${row.seconds}"]
        """);
    jobwright("run", "job.yaml");

    assertThat(jobwright("usage", "local:1").succeeded())
        .startsWith("local:1 timed-out")
        .containsPattern("\n  elapsed +[\\d.]+s \\(longest task\\)\n")
        .endsWith("  cause        time (task 1)\n  suggestion   {time: 1m}\n");
    JsonNode jobs =
        new ObjectMapper()
            .readTree(jobwright("usage", "--json", "local:1", "local:1_0").succeeded());
    assertThat(jobs.at("/0/tasks/1/cause").asText()).isEqualTo("time");
    assertThat(jobs.at("/0/elapsedSeconds").asDouble()).isGreaterThan(2);
    assertThat(jobs.at("/0/nodes")).hasSize(1);
    assertThat(jobs.at("/1/id").asText()).isEqualTo("local:1_0");
    assertThat(jobs.get(1).has("cause")).isFalse();

    Outcome mistyped = jobwright("usage", "local:1_7");
    assertThat(mistyped.status()).isEqualTo(ExitStatus.REFUSED);
    assertThat(mistyped.out()).isEmpty();
    assertThat(mistyped.err()).contains("local:1_7: no usage: lost");
  }
}
