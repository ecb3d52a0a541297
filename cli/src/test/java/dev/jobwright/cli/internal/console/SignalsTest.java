package dev.jobwright.cli.internal.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SignalsTest {
  @Test
  void aSignalIsSeenOnceAndLeavesTheThreadAbleToCancelJobs() {
    try (Signals signals = new Signals()) {
      Thread.currentThread().interrupt();

      assertThat(signals.isArriving()).isTrue();
      assertThat(signals.isArriving()).isFalse();
    }
  }
}
