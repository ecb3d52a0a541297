package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import org.junit.jupiter.api.Test;

/** To a launcher, a colon begins another program. */
class LoneColonIT {
  @Test
  void oneFromAVariableOrRowStaysAnArgument() {
    String yaml =
        """
        env: {SEPARATOR: ":"}
        rows: [{mark: ":"}]
        resources: {tasks: 1}
        steps:
          - {mpi: openmpi, launcher: mpirun, command: [echo, a, "${SEPARATOR}", b]}
          - {mpi: mpich, launcher: mpirun, command: [echo, a, "${row.mark}", b]}
        """;
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);

    String script = Bash.create().script(job).main().text();

    assertThat(TestBed.open().run(script, List.of("bash")).succeeded()).isEqualTo("a : b\na : b\n");
  }
}
