package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcessiveInputTest {
  @Test
  void isRefusedWithinASmallHeap(@TempDir Path folder) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                ExcessiveInput.class.getName()));
    command.addAll(ExcessiveInput.CASES.keySet());

    assertThat(Processes.run(folder, Map.of(), "", command).succeeded().lines())
        .hasSameSizeAs(ExcessiveInput.CASES.keySet())
        .allMatch(line -> line.matches("\\S+ (too-large|syntax|invalid-value) \\d+"));
  }
}
