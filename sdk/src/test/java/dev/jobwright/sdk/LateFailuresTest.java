package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that a scheduler accepts, and that would show only after the wait in its queue. */
class LateFailuresTest {
  @TempDir Path directory;

  private List<Diagnostic> check(String yaml) throws IOException {
    Path file = Files.writeString(directory.resolve("job.yaml"), yaml);
    return Renderer.create().check(file, Target.SLURM).stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          {array: 0-3, command: a, files: {out: {path: r, to: "${job.id}"}}} # ERROR files.out[0]
          {array: 0-3, command: a, files: {out: {path: "${job.id}", to: r}}} # WARNING files.out[0]
          {command: a, files: {in: "*.csv"}}                # WARNING files.in[0]
          {command: a, stdout: log, append: true}           # ERROR append
          {resources: {tasks: 2}, mpi: mpich, shell: "cd a\\nmpirun a"} # ERROR shell
          {resources: {tasks: 2}, launcher: mpirun, command: a} # WARNING launcher
          {command: a, gpus: {vendor: amd, model: v100}}    # ERROR gpus.vendor
          {command: a, stdout: logs/}                       # ERROR stdout
          {command: a, env: {PATH: "/opt/bin:$PATH"}}       # WARNING env.PATH
          {command: a, workdir: /scratch/$USER}             # WARNING workdir
          {array: 0-3, shell: "echo ${array.index}"}        # WARNING shell
          {script: {interpreter: bash, body: a}}            # WARNING script.interpreter
          command: python a.py \\ --x 1                     # ERROR command
          """)
  void eachIsReportedOnce(String yaml, String finding) throws IOException {
    assertThat(check(yaml))
        .map(found -> found.severity() + " " + found.field())
        .containsExactly(finding);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{array: 0-3%1, command: a, files: {out: {path: r, to: '${job.id}'}}}",
        "{array: 0-3, command: a, workdir: '${job.id}', files: {out: {path: r, to: s}}}",
        "{array: 0-0, command: a, stdout: log}",
        "{command: [sh, -c, 'cd /scratch/$USER']}",
        "{command: [echo, '$${job.id}']}",
        "{$schema: jobwright.json, command: a}",
        "command: |\n  python a.py \\\n    --x a\\ b"
      })
  void theirSoundTwinsAreNot(String yaml) throws IOException {
    assertThat(check(yaml)).isEmpty();
  }

  @Test
  void aShortKeyPointsToItsLongForm() throws IOException {
    assertThat(check("{command: a, cpus: 4}"))
        .map(Diagnostic::remedy)
        .containsExactly("did you mean cpusPerTask, under resources?");
  }

  @Test
  void anArrayMayBeAList() {
    SpecFiles files = SpecFiles.create();
    assertThat(files.parseJob("a", "array: [1, 5, 7]").array()).contains(ArraySpec.of(1, 5, 7));
    assertThat(files.parseJob("a", "array: [5]").array()).contains(ArraySpec.of(5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          files: {out: r}, steps: [{command: a, stdout: s}]                     # steps[0].stdout
          files: {in: i}, steps: [{command: a, workdir: d, stderr: s}]          # steps[0].stderr
          files: {in: i}, steps: [{command: a, stdout: s}]                      # none
          files: {out: d/}, steps: [{command: a, workdir: d, stdout: s}]        # none
          setup: [{shell: export A=1}], container: localhost/a, command: a      # container.passEnv
          setup: [{shell: export AB=1}], container: {image: localhost/a, passEnv: A*}, command: a # none
          """)
  void whatDoesNotCrossToTheNodeOrTheContainerIsNamed(String yaml, String field) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", "{" + yaml + "}");

    assertThat(Renderer.create().check(job, Target.CONDOR))
        .map(Diagnostic::field)
        .isEqualTo(field.equals("none") ? List.of() : List.of(field));
  }
}
