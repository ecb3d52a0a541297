package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.slurm.internal.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code srun} that puts one task on each node, beside the job's own steps. */
final class NodeTasks {
  private static final ShellFunction ON_EACH_NODE =
      ShellFunction.load(
          ResourceFiles.of(file -> NodeTasks.class.getResourceAsStream(file)), "on_each_node");

  private NodeTasks() {}

  /** Empty if the job is certain to have one node. */
  static Optional<EachNode> of(Request request) {
    int components = request.components().size();
    if (components == 1
        && !new SlurmPlatform(request).hidesTaskCount()
        && request.options().value("nodes").orElse("1").equals("1")
        && ResourceMath.nodes(request.job().resources()).orElse(2) == 1) {
      return Optional.empty();
    }
    List<EachNode.Group> groups = new ArrayList<>();
    for (int i = 0; i < components; i++) {
      String count = "\"$SLURM_JOB_NUM_NODES" + (components == 1 ? "" : "_HET_GROUP_" + i) + "\"";
      String option = components == 1 ? "" : " --het-group=" + i;
      groups.add(new EachNode.Group(count, ON_EACH_NODE.name() + " " + count + option));
    }
    return Optional.of(new EachNode(List.of("allow_overlap"), groups, ON_EACH_NODE));
  }
}
