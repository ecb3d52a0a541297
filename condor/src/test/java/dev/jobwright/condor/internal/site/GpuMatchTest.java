package dev.jobwright.condor.internal.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuMatchTest {
  @ParameterizedTest
  @CsvSource({
    "a10, NVIDIA A10, NVIDIA A100-SXM4-40GB",
    "a100, NVIDIA A100 80GB PCIe, NVIDIA RTX A1000",
    "l4, NVIDIA L4, NVIDIA L40S",
    "t4, Tesla T4, NVIDIA T400",
    "h200, NVIDIA H200, NVIDIA GH200 480GB",
    "mi50, gfx906:sramecc+, gfx908",
    "MI-300X, AMD Instinct MI300X, AMD Instinct MI300A",
    "RTX (2080), GeForce rtx (2080), GeForce RTX 2080"
  })
  void aModelMatchesItselfAndNotItsNeighbour(String model, String device, String neighbour) {
    GpuMatch match =
        new GpuMatch(GpuRequest.perNode(1).withModel(model), Site.unknown(), new Report());

    assertThat(match.acceptsDevice(device)).isTrue();
    assertThat(match.acceptsDevice(neighbour)).isFalse();
  }
}
