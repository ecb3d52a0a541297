package dev.jobwright.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RenderBenchmarkTest {
  @Test
  void theBaselineGivesTheSameText() throws Exception {
    RenderBenchmark benchmark = new RenderBenchmark();
    assertThat(benchmark.jobwright()).contains("./solver").isEqualTo(benchmark.freemarker());
  }
}
