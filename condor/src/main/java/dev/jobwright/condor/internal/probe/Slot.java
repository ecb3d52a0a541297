package dev.jobwright.condor.internal.probe;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.internal.host.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A slot as {@code condor_status} shows it.
 *
 * @param gpus all that it has, whether or not jobs hold them
 * @param values those of the further columns that were asked for
 */
record Slot(String name, Optional<NodeGpus> gpus, List<String> values) {
  /** Older versions begin GPU attributes with CUDA. */
  private static final List<String> GPU_COLUMNS =
      List.of(
          "int(TotalSlotGPUs ?: GPUs)",
          "GPUs_GlobalMemoryMb ?: CUDAGlobalMemoryMb",
          "GPUs_Capability ?: CUDACapability",
          "GPUs_DeviceName ?: CUDADeviceName");

  static List<Slot> query(Transport host, String constraint, List<String> columns) {
    List<String> command =
        new ArrayList<>(
            List.of("condor_status", "-constraint", constraint, "-autoformat:t", "Name"));
    command.addAll(columns);
    command.addAll(GPU_COLUMNS);
    int firstOfGpus = 1 + columns.size();
    int width = firstOfGpus + GPU_COLUMNS.size();
    return host.exec(command)
        .orThrow()
        .lines()
        .map(line -> List.of(line.split("\t", width)))
        .filter(row -> row.size() == width)
        .map(
            row ->
                new Slot(
                    row.get(0),
                    readGpus(row.subList(firstOfGpus, width)),
                    row.subList(1, firstOfGpus)))
        .toList();
  }

  /** A further column, if it holds a positive number. */
  Optional<Integer> number(int column) {
    return positive(values.get(column));
  }

  /** A further column, if it is defined. */
  Optional<String> text(int column) {
    return defined(values.get(column));
  }

  /** A slot advertises only the properties that all its GPUs share. */
  private static Optional<NodeGpus> readGpus(List<String> row) {
    NodeGpus.Builder gpus = NodeGpus.builder();
    positive(row.get(1)).map(Memory::ofMebibytes).ifPresent(gpus::memory);
    if (row.get(2).matches("[1-9]\\d?(\\.\\d+)?")) {
      gpus.capability(Double.parseDouble(row.get(2)));
    }
    defined(row.get(3)).ifPresent(gpus::model);
    return positive(row.get(0)).map(count -> gpus.count(count).build());
  }

  private static Optional<String> defined(String text) {
    return Optional.of(text.strip())
        .filter(value -> !value.isEmpty() && !value.equals("undefined"));
  }

  private static Optional<Integer> positive(String text) {
    return Optional.of(text)
        .filter(number -> number.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf);
  }
}
