package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.NodeGpus;
import java.util.List;

/**
 * Where a cluster has the GPUs that a request could get, and which of them are in use now.
 *
 * @param warnings those about the request
 */
public record GpuStatus(List<Node> nodes, List<Diagnostic> warnings) {
  /**
   * One node, or one of its slots.
   *
   * @param free how many of its GPUs no job holds
   * @param users those whose jobs hold the others
   */
  public record Node(String name, NodeGpus gpus, int free, List<String> users) {
    public Node {
      users = List.copyOf(users);
    }
  }

  public GpuStatus {
    nodes = List.copyOf(nodes);
    warnings = List.copyOf(warnings);
  }
}
