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

/** What the commands say of an array's rows and size. */
class ArrayCommandsTest {
  @TempDir Path directory;

  private Outcome jobwright(String... args) {
    Processes.assumeInstalled("bash");
    Map<String, String> env = Map.of("XDG_STATE_HOME", directory.resolve("state").toString());
    return Processes.run(directory, env, "", RunCommandsTest.command(args));
  }

  @Test
  void aFailedTaskIsNamedByItsRowAlsoInAnotherProcess() throws IOException {
    Files.writeString(
        directory.resolve("flow.yaml"),
        """
        kind: workflow
        jobs:
          - {name: other, rows: [{city: Kyiv}, {city: Riga}], command: ["true"]}
          - name: cities
            rows: [{city: Oslo, n: 1}, {city: "São Paulo +%", n: ""}]
            command: [test, "${row.city}", "=", Oslo]
        """);
    String named = "; failed: task 1 (city=São Paulo +%, n=)\n";

    assertThat(jobwright("run", "flow.yaml").err()).contains(named);
    assertThat(jobwright("status", "local:1.1").succeeded()).endsWith(named).hasLineCount(1);
    assertThat(jobwright("status", "local:1.1_1").succeeded()).endsWith(named);
    assertThat(jobwright("status", "--json", "local:1.1").succeeded())
        .containsOnlyOnce("\"row\":")
        .contains("\"row\":{\"city\":\"São Paulo +%\",\"n\":\"\"}");
    assertThat(jobwright("status", "local:1.1", "--dir", "state").succeeded())
        .contains("1 failed")
        .doesNotContain("city");
  }

  @Test
  void theOnlyLogOfAnArrayIsLabelledWithItsRow() throws IOException {
    Files.writeString(
        directory.resolve("flow.yaml"),
        """
        kind: workflow
        defaults: {rows: [{id: good}, {id: bad}]}
        jobs:
          - {name: work, command: [test, "${row.id}", "=", good]}
          - {name: mend, after: {job: work, each: true, on: failure}, command: [echo, mended]}
        """);

    assertThat(jobwright("run", "flow.yaml").err()).contains("==> mend task 1 (id=bad) <==");
  }

  @Test
  void theJobThatASplitArrayAddsCountsAgainstTheSitesLimit() throws IOException {
    Files.writeString(
        directory.resolve("site.yaml"),
        "{kind: site, maxQueuedJobs: 3, slurm: {maxArrayIndex: 9}}");
    Files.writeString(
        directory.resolve("flow.yaml"),
        """
        kind: workflow
        jobs:
          - {name: a, array: "1,11", command: ["true"]}
          - {name: b, after: {job: a, on: failure}, command: ["true"]}
        """);

    assertThat(jobwright("render", "flow.yaml", "--to", "slurm", "--site", "site.yaml").err())
        .contains("the run has 4 jobs");
  }

  @Test
  void aRunOverTheSitesLimitIsRefusedBeforeAnythingIsQueued() throws IOException {
    Files.writeString(directory.resolve("four.yaml"), "{kind: site, maxQueuedJobs: 4}");
    Files.writeString(directory.resolve("five.yaml"), "{kind: site, maxQueuedJobs: 5}");
    Files.writeString(
        directory.resolve("flow.yaml"),
        """
        kind: workflow
        jobs:
          - {name: a, array: "10-40:10%1", command: ["true"]}
          - {name: b, command: ["true"]}
        """);

    Outcome submit = jobwright("submit", "flow.yaml", "--site", "four.yaml");
    Outcome dryRun = jobwright("submit", "flow.yaml", "--site", "four.yaml", "--dry-run");

    for (Outcome refused : List.of(submit, dryRun)) {
      assertThat(refused.status()).isOne();
      assertThat(refused.err()).contains("the run has 5 jobs", "maxQueuedJobs");
    }
    assertThat(directory.resolve(".jobwright")).doesNotExist();
    jobwright("run", "flow.yaml", "--site", "five.yaml").succeeded();
  }
}
