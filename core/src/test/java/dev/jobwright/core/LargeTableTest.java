package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.local.LocalScript;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that are too many for a {@code case}. */
class LargeTableTest {
  private static final int SAMPLES = AwkwardText.SAMPLES.size();

  @TempDir Path directory;

  private static String text(int row) {
    return AwkwardText.SAMPLES.get(row % SAMPLES);
  }

  private static JobSpec.Builder job(int rows, String array) {
    Step print = Step.builder("printf").args(List.of("[%s]")).arg(Word.row("text")).build();
    return Scripts.job(print)
        .rows(
            IntStream.range(0, rows)
                .mapToObj(row -> Map.of("name", "r" + row, "text", text(row)))
                .toList())
        .array(ArraySpec.parse(array));
  }

  private static String printed(String array) {
    return ArraySpec.parse(array)
        .indices()
        .mapToObj(row -> "[" + text(row) + "]")
        .collect(Collectors.joining());
  }

  @Test
  void aPipedScriptGivesEachTaskItsRow() {
    String array = "99999,0-" + SAMPLES + ",50000";
    String script = Bash.create().script(job(100_000, array).retries(1).build()).main().text();

    assertThat(Processes.run(directory, Map.of(), script, List.of("bash")))
        .isEqualTo(new Outcome(0, printed(array), ""));
    assertThat(script).doesNotContain("r70000");
    Processes.assertPassesShellCheck(script);
  }

  @Test
  void aLocalTaskFindsItsRowAndALogNamedAfterIt() throws Exception {
    String array = "0-" + SAMPLES + ",99999";
    Files.createDirectory(directory.resolve("below"));
    SubmittedJob job =
        LocalScheduler.create()
            .via(Host.local().in(directory.toString()))
            .withRecordsIn("records")
            .submit(job(100_000, array).workdir("below").stdout(Word.row("name")).build());

    assertThat(job.await(Duration.ofMinutes(4)).succeeded()).isTrue();
    assertThat(job.stdout()).isEqualTo(printed(array));
    assertThat(directory.resolve("below/r99999")).exists();
  }

  @Test
  void theCodeThatATaskReadsDoesNotGrowWithTheTable() {
    String small = code(task(job(2000, "0-0").stdout(Word.row("name"))));
    String large = code(task(job(9000, "0-0").stdout(Word.row("name"))));

    assertThat(large).isEqualTo(small.replace(" 2000 ", " 9000 ")).hasSizeLessThan(3000);
    Processes.assertPassesShellCheck(large);
  }

  @Test
  void aTableThatWasChangedGivesNoWrongRow() throws IOException {
    String script = task(job(2000, "0-0"));
    for (String changed :
        List.of(script + "\n", script + "#0000000012\n", script.replace("r1500", "r"))) {
      Path file = Files.writeString(directory.resolve("task.sh"), changed);

      Outcome task =
          Processes.run(
              directory,
              Map.of("JOBWRIGHT_ARRAY_INDEX", "7"),
              "",
              List.of("bash", file.toString()));

      assertThat(task.status()).isEqualTo(1);
      assertThat(task.out()).isEmpty();
      assertThat(task.err()).contains("Row 7 is not in");
    }
  }

  @Test
  void aThousandRowsStayInACase() {
    JobSpec.Builder job =
        Scripts.job(Step.of("true"))
            .rows(IntStream.range(0, 1000).mapToObj(row -> Map.of("n", "" + row)).toList());

    assertThat(Bash.create().script(job.build()).main().text())
        .contains("  999) export JOBWRIGHT_ROW_n=999 ;;");
  }

  @Test
  void textThatNoProcessCanGetIsStillRefused() {
    List<Map<String, String>> rows =
        IntStream.range(0, 2000).mapToObj(row -> Map.of("a", row == 1500 ? "\0" : "")).toList();

    assertThat(Scripts.errors(Scripts.job(Step.of("true")).rows(rows)))
        .containsExactly("rows[1500].a cannot-encode");
  }

  private static String task(JobSpec.Builder job) {
    return LocalScript.task(job.build(), Site.unknown(), Templates.standard()).main().text();
  }

  private static String code(String script) {
    return script.substring(0, script.indexOf("\nexit\n"));
  }
}
