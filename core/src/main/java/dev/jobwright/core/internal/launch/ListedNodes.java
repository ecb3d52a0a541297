package dev.jobwright.core.internal.launch;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeList;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Optional;

/**
 * The nodes of one job under a scheduler that has a {@link NodeList}. Its platform passes on the
 * methods of the same names.
 *
 * @param hidesTaskCount whether a native option decides the job's nodes and slots
 */
public record ListedNodes(NodeList list, JobSpec job, boolean hidesTaskCount) {
  public Launch launch(StepContext step) {
    return Launches.withoutScheduler(step);
  }

  public Optional<Allocation> allocation() {
    return Optional.of(list.allocation());
  }

  public JobExtent extent() {
    return JobExtent.onOneMachine(job.resources())
        .withNodes(list.count())
        .withSerial(list.serial());
  }

  public Optional<ShellFunction> nodePosition() {
    return Optional.empty();
  }

  public Optional<EachNode> eachNode() {
    return Optional.empty();
  }

  public NodeShare nodeShare() {
    return NodeShare.UNKNOWN;
  }
}
