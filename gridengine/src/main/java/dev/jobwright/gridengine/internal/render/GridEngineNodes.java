package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.nodes.ListedNodes;
import dev.jobwright.core.internal.nodes.NodeList;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Set;

/** How Grid Engine tells a job of its nodes, and starts a command on one. */
final class GridEngineNodes {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> GridEngineNodes.class.getResourceAsStream(file));

  private static final NodeList LIST =
      new NodeList(
          List.of("SGE_", "PE_", "JOB_ID", "JOB_NAME", "NSLOTS", "NHOSTS"),
          List.of("PE_HOSTFILE", "SGE_ROOT"),
          "SGE_O_WORKDIR",
          Words.shell("\"${NHOSTS:-1}\""),
          "NSLOTS",
          // Outside an array the task is "undefined". The factor keeps nearby jobs' tasks apart.
          "(JOB_ID * 5563 + ${SGE_TASK_ID/undefined/0})",
          ShellFunction.load(FILES, "list_nodes"),
          ShellFunction.load(FILES, "start_task"),
          FILES.shell("granted-gpus.sh"),
          Set.of(NodeList.Trait.SLOTS_ARE_CPUS, NodeList.Trait.TASKS_TAKE_SLOTS));

  private GridEngineNodes() {}

  /** With {@code hidesTaskCount}, a native option decides the job's nodes and slots. */
  static ListedNodes of(JobSpec job, boolean hidesTaskCount) {
    return new ListedNodes(LIST, job, hidesTaskCount);
  }
}
