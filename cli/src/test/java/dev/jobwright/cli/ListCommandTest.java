package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListCommandTest {
  /** Users have such records, so this one must always read as it does now. */
  private static final String FORMAT_1 =
      ResourceFiles.of(ListCommandTest.class::getResourceAsStream).text("run-record-1");

  private static final String LISTED =
      """
      2026-12-26T08:00:00Z slurm .jobwright/a (key order 7/ä): 2 of 3 queued
        slurm:42/0-9@east fit all
        slurm:41 prepare
      """;

  @TempDir Path directory;

  @BeforeEach
  void needBash() {
    Processes.assumeInstalled("bash");
  }

  private void record(String folder, String text) throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve(".jobwright").resolve(folder)).resolve("run"),
        text);
  }

  private Outcome list() {
    return Cli.jobwright("list", "--runs", "--dir", directory);
  }

  @Test
  void readsTheFirstFormat() throws IOException {
    record("a", FORMAT_1);

    assertThat(list().succeeded()).isEqualTo(LISTED);
    assertThat(
            new ObjectMapper()
                .readTree(Cli.jobwright("list", "--runs", "--json", "--dir", directory).out()))
        .isEqualTo(
            new ObjectMapper()
                .readTree(
                    """
                    [{"folder": ".jobwright/a", "name": "nightly build", "key": "order 7/ä",
                      "scheduler": "slurm", "created": "2026-12-26T08:00:00Z", "held": false,
                      "jobs": [{"name": "fit all", "id": "slurm:42/0-9@east", "queued": true},
                               {"name": "prepare", "id": "slurm:41", "queued": true},
                               {"name": "report", "queued": false}]}]
                    """));
  }

  @Test
  void aLastLineThatWasCutShortGivesNoIdAndHidesNoOtherRun() throws IOException {
    record("a", FORMAT_1 + "queued 2 4");
    record("b", FORMAT_1);

    assertThat(list().succeeded()).isEqualTo(LISTED + LISTED.replace("/a ", "/b "));
  }

  @Test
  void aRecordThatIsDamagedOrFromALaterReleaseIsNamedAndTheOthersAreListed() throws IOException {
    record("a", FORMAT_1);
    record("damaged", FORMAT_1.replace("queued 0 41\n", ""));
    record("later", FORMAT_1.replace("jobwright-run 1", "jobwright-run 2"));

    Outcome list = list();

    assertThat(list.status()).isOne();
    assertThat(list.out()).isEqualTo(LISTED);
    assertThat(list.err())
        .contains(".jobwright/damaged", ".jobwright/later was written by a later");
  }

  @Test
  void foldersWithoutARecordAreNoRuns() throws IOException {
    Files.createDirectories(directory.resolve(".jobwright/staged"));

    Outcome none = list();
    assertThat(none.succeeded()).isEmpty();
    assertThat(none.err()).startsWith("no run was submitted from " + directory);
  }
}
