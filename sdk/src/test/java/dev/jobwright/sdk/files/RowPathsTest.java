package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A path from a row is checked as one that is written out, and no task overwrites another. */
class RowPathsTest {
  @TempDir Path directory;

  private List<String> findings(String yaml, Target target) throws IOException {
    return Renderer.create()
        .check(Files.writeString(directory.resolve("job.yaml"), yaml), target)
        .stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .map(found -> (found.isError() ? "error " : "") + found.field() + ": " + found.message())
        .toList();
  }

  private static String withInputs(String secondRow) {
    return """
    rows: [{a: /raw/one, b: /raw/two}, %s]
    scratch: true
    files: {in: ["${row.a}", "${row.b}"], out: [results]}
    command: [ls]
    """
        .formatted(secondRow);
  }

  @ParameterizedTest
  @EnumSource(names = {"SHELL", "SLURM", "CONDOR"})
  void inputsOfOneRowMustArriveUnderNamesOfTheirOwn(Target target) throws IOException {
    assertThat(findings(withInputs("{a: /t/x.bam, b: /n/x.bam}"), target))
        .anyMatch(line -> line.matches("error files.in\\[1]: for task 1.* arrive as \"x.bam\""));
    assertThat(findings(withInputs("{a: /t/one, b: t/one}"), target))
        .noneMatch(line -> line.startsWith("error"));
  }

  @ParameterizedTest
  @CsvSource({"../up, a path with ..", "\"\", '\"${row.b}\" is empty'"})
  void aCellThatNamesNoUsableFileIsRefusedWithItsTask(String cell, String cause)
      throws IOException {
    assertThat(findings(withInputs("{a: x, b: " + cell + "}"), Target.SLURM))
        .singleElement()
        .asString()
        .startsWith("error files.in[1]: for task 1, " + cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          stdout: counts.txt | retries: 0 | steps[0].stdout: all tasks
          stderr: '${row.id}.err' | retries: 0 | steps[0].stderr: tasks 0 and 2 both write "A.err"
          stdout: out | workdir: 'w/${row.id}' | steps[0].stdout: tasks 0 and 2 both write "w/A/out"
          env: {} | files: {out: [{path: o, to: 'r/${row.id}'}]} | files.out[0]: tasks 0 and 2
          env: {} | files: {out: [sum.txt]} | files.out[0]: all tasks
          env: {} | files: {out: [results]} |
          stdout: '${row.id}.${row.lane}' | retries: 0 |
          stdout: '${row.id}.out' | array: 0-1 |
          stdout: out, workdir: '${row.lane}' | retries: 0 |
          stdout: counts.txt, append: true | retries: 0 |
          stdout: /dev/null | files: {out: [results]} |
          stdout: o.txt | files: {out: [{path: o.txt, to: '${row.lane}.txt'}]} |
          """)
  void tasksThatWriteOneFileDrawAWarning(String ofStep, String ofJob, String warning)
      throws IOException {
    String job =
        """
        rows: [{id: A, lane: 1}, {id: B, lane: 2}, {id: A, lane: 3}]
        scratch: true
        steps: [{command: [ls], %s}]
        %s
        """;

    assertThat(findings(job.formatted(ofStep, ofJob), Target.SLURM))
        .hasSize(warning == null ? 0 : 1)
        .allSatisfy(line -> assertThat(line).startsWith(warning));
  }

  @ParameterizedTest
  @CsvSource({
    "all.log, true",
    "'logs/${array.index}.out', true",
    "'${job.name}.${array.index}', false",
    "'${job.id}.out', false",
    "/dev/null, false"
  })
  void jobsOfAWorkflowThatShareALogDrawAWarning(String log, boolean warns) throws IOException {
    String workflow =
        """
        kind: workflow
        defaults: {stdout: "%s", array: 3-3, command: [ls]}
        jobs: [{name: a}, {name: b}, {name: c}]
        """;

    assertThat(findings(workflow.formatted(log), Target.SLURM))
        .hasSize(warns ? 1 : 0)
        .allMatch(line -> line.matches("jobs\\[1].stdout: .* is also the log of \"a\".*"));
  }
}
