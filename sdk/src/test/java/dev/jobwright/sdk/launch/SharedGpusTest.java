package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tasks that would see other GPUs than their own draw a warning. */
class SharedGpusTest {
  @ParameterizedTest
  @CsvSource({"model: mi50, 1", "count: 1, 1", "model: v100, 0"})
  void aContainerOfHtCondorsMayLackAnAmdGpu(String gpus, int warnings) {
    JobSpec job =
        SpecFiles.create()
            .parseJob("job.yaml", "{gpus: {" + gpus + "}, container: /image, command: a}");

    assertThat(Renderer.create().check(job, Target.CONDOR))
        .filteredOn(found -> found.field().equals("gpus"))
        .hasSize(warnings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CONDOR | tasks: 2                  | task | launcher: auto                     | gpus
          SHELL  | tasks: 2                  | task | launcher: auto                     | gpus
          SLURM  | tasks: 2                  | task | launcher: mpirun                   | gpus
          SLURM  | nodes: 1, tasks: 2        | task | container: {image: /i, scope: step} | gpus
          CONDOR | tasks: 2                  | job  | gpus: {count: 1, per: task}        | steps[0].gpus
          CONDOR | tasks: 2                  | job  | gpus: 1                            | steps[0].gpus
          SLURM  | tasks: 2                  | task | launcher: auto                     | ''
          SLURM  | nodes: 2, tasksPerNode: 1 | task | launcher: mpirun                   | ''
          CONDOR | tasks: 1                  | task | launcher: auto                     | ''
          CONDOR | tasks: 2                  | node | launcher: auto                     | ''
          """)
  void warnsOf(Target target, String resources, String per, String stepKeys, String field) {
    String yaml =
        "{resources: {%s}, gpus: {count: 2, per: %s}, steps: [{command: ./a, mpi: openmpi, %s}]}";
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml.formatted(resources, per, stepKeys));

    assertThat(
            String.join(
                " ",
                Renderer.create().render(job, target).warnings().stream()
                    .filter(found -> found.message().contains("hand out GPUs"))
                    .map(Diagnostic::field)
                    .toList()))
        .isEqualTo(field);
  }
}
