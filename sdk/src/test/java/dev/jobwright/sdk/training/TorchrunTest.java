package dev.jobwright.sdk.training;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot go with torchrun. TorchrunIT runs what can. */
class TorchrunTest {
  @TempDir Path directory;

  private List<Diagnostic> check(String keys, Target target) throws IOException {
    String job = "{resources: {nodes: 2}, launcher: torchrun, " + keys + "}";
    return Renderer.create().check(Files.writeString(directory.resolve("job.yaml"), job), target);
  }

  @Test
  void aPlainJobDrawsNothing() throws IOException {
    assertThat(check("gpus: 4, command: [train.py]", Target.SLURM)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM | ERROR   | no MPI ranks         | command: [a.py], mpi: openmpi
          SLURM | ERROR   | once for each worker | command: [torchrun, a.py]
          SLURM | ERROR   | once for each worker | shell: python -m torch.distributed.run a.py
          SLURM | ERROR   | [python, -m, NAME]   | command: [-m, trainer]
          SLURM | ERROR   | workersPerNode       | command: [a.py], launcherOptions: [--nproc_per_node=2]
          SLURM | ERROR   | node's network       | command: [a.py], container: {image: localhost/a, network: bridge}
          SLURM | ERROR   | on one node          | command: [a.py], container: {image: localhost/a, scope: job}
          SLURM | WARNING | share the CPUs       | command: [a.py], bind: {cpu: cores}
          SLURM | WARNING | after SIGTERM        | command: [a.py], checkpoint: {signal: TERM, before: 1m}
          SLURM | WARNING | NCCL                 | command: [a.py], gpus: 1, checkpoint: {signal: USR1, before: 1m}
          SHELL | WARNING | workers of one node  | command: [a.py]
          """)
  void aConflictIsNamed(Target target, Diagnostic.Severity severity, String text, String keys)
      throws IOException {
    assertThat(check(keys, target))
        .anyMatch(found -> found.severity() == severity && found.toString().contains(text));
  }
}
