package dev.jobwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class PollCountTest {
  @ParameterizedTest
  @ValueSource(strings = {"slurm", "gridengine", "pbs", "condor"})
  void tenThousandJobsTakeTheLoginsAndCommandsOfTen(
      String scheduler, @TempDir Path one, @TempDir Path other) throws IOException {
    PollCount few = PollCount.of(scheduler, 10, one);
    PollCount many = PollCount.of(scheduler, 10_000, other);

    assertThat(many.logins()).isPositive().isEqualTo(few.logins());
    assertThat(many.commands()).isPositive().isEqualTo(few.commands());
    // Grid Engine's long list is filtered on the host.
    assertThat(many.programs()).isLessThanOrEqualTo(few.programs() + 3);
  }
}
