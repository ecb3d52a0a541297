package dev.jobwright.sdk.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowDefaultsTest {
  private static JobSpec only(String defaults, String job) {
    String yaml =
        "{kind: workflow, defaults: {%s}, jobs: [{name: j, %s}]}".formatted(defaults, job);
    return SpecFiles.create().parseWorkflow("w.yaml", yaml).jobs().get(0).job();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resources: {memory: 2G, time: 1h} | resources: {time: 5m} | resources: {memory: 2G, time: 5m}
          resources: {memory: 2G, time: 1h} | resources: {memoryPerCpu: 1G} | resources: {memoryPerCpu: 1G, time: 1h}
          resources: {memory: 2G, time: 1h} | resources: {memory: null} | resources: {time: 1h}
          container: {image: a, env: {A: 1}} | container: {env: {B: 2}} | container: {image: a, env: {A: 1, B: 2}}
          container: {image: a, env: {A: 1}} | container: b | container: {image: b, env: {A: 1}}
          container: a | container: {workdir: /w} | container: {image: a, workdir: /w}
          container: a | container: null | retries: 0
          partition: a | queue: b | queue: b
          files: {in: [a, b], out: c} | files: {in: [d]} | files: {in: [d], out: c}
          slurm: {options: {a: 1, b: 1}} | slurm: {options: {b: 2}} | slurm: {options: {a: 1, b: 2}}
          condor: {attributes: {A: 1}} | condor: {attributes: {B: 2}} | condor: {attributes: {A: 1, B: 2}}
          secrets: {A: {env: X}, B: {env: Y}} | secrets: {A: {file: /f}} | secrets: {A: {file: /f}, B: {env: Y}}
          bind: {gpu: closest} | bind: cores | bind: {cpu: cores, gpu: closest}
          """)
  void aJobIsWhatItWouldBeWrittenOut(String defaults, String job, String whole) {
    assertThat(only(defaults, "command: x, " + job)).isEqualTo(only("", "command: x, " + whole));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command: a | retries: 1 | command: a, retries: 1
          command: a, threads: 2 | shell: b | shell: b, threads: 2
          steps: [{command: a}, {command: b}] | command: c | command: c
          threads: 2 | steps: [{command: a}, {shell: b, threads: 4}] | steps: [{command: a, threads: 2}, {shell: b, threads: 4}]
          """)
  void theKeysOfAStepReachEveryStep(String defaults, String job, String whole) {
    assertThat(only(defaults, job)).isEqualTo(only("", whole));
  }

  @Test
  void aMistakeIsReportedWhereItWasWritten(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
            kind: workflow
            defaults:
              after: a
              resources:
                time: soon
            jobs:
              - name: a
                command: a
                resources:
                  memory: much
            """);

    assertThat(Renderer.create().check(file, Target.SLURM))
        .extracting(found -> found.line().orElseThrow(), Diagnostic::field)
        .containsExactly(
            tuple(3, "defaults.after"),
            tuple(5, "jobs[0].resources.time"),
            tuple(10, "jobs[0].resources.memory"));
  }

  @Test
  void soIsATargetsObjection(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            "kind: workflow\ndefaults:\n  stdout: ${HOME}/log\njobs:\n  - {name: a, command: a}\n");

    assertThat(Renderer.create().check(file, Target.SLURM))
        .filteredOn(Diagnostic::isError)
        .extracting(found -> found.line().orElseThrow())
        .containsExactly(3);
  }
}
