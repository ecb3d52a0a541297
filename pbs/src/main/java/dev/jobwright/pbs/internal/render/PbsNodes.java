package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.nodes.ListedNodes;
import dev.jobwright.core.internal.nodes.NodeList;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Set;

/** How PBS tells a job of its nodes, and starts a command on one. */
final class PbsNodes {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> PbsNodes.class.getResourceAsStream(file));

  private static final NodeList LIST =
      new NodeList(
          List.of("PBS_", "NCPUS"),
          List.of("PBS_NODEFILE", "PBS_ENVIRONMENT"),
          "PBS_O_WORKDIR",
          Words.shell("\"$(sort -u \"$PBS_NODEFILE\" | wc -l)\""),
          "$(wc -l <\"$PBS_NODEFILE\")",
          // The factor keeps the subjobs of nearby arrays apart.
          "(${PBS_JOBID%%[!0-9]*} * 5563 + ${PBS_ARRAY_INDEX:-0})",
          ShellFunction.load(FILES, "list_nodes"),
          ShellFunction.load(FILES, "start_task"),
          "",
          Set.of());

  private PbsNodes() {}

  /** With {@code hidesTaskCount}, a native option decides the job's nodes and slots. */
  static ListedNodes of(JobSpec job, boolean hidesTaskCount) {
    return new ListedNodes(LIST, job, hidesTaskCount);
  }
}
