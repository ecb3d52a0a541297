package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Optional;

/** The platform of a scheduler that has no launcher, and lists a job's nodes in a file. */
public interface ListedPlatform extends Platform {
  ListedNodes nodes();

  @Override
  default Launch launch(StepContext step) {
    return nodes().launch(step);
  }

  @Override
  default boolean refusesSrun() {
    return true;
  }

  @Override
  default Optional<Allocation> allocation() {
    return nodes().allocation();
  }

  @Override
  default JobExtent extent(JobSpec job) {
    return nodes().extent();
  }

  @Override
  default Optional<ShellFunction> nodePosition() {
    return nodes().nodePosition();
  }

  @Override
  default Optional<EachNode> eachNode() {
    return nodes().eachNode();
  }

  @Override
  default NodeShare nodeShare() {
    return nodes().nodeShare();
  }
}
