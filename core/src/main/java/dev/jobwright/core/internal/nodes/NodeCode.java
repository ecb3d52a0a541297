package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;

/** The shell functions that reach listed nodes. Each brings those that only it calls. */
final class NodeCode {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> NodeCode.class.getResourceAsStream(file));

  static final ShellFunction PLACE_TASKS = load("place_tasks");
  static final ShellFunction MOST_TASKS = load("most_tasks");
  static final ShellFunction NODE_POSITION = load("node_position");
  static final ShellFunction FIND_GPUS = load("find_gpus");
  static final ShellFunction FIND_PEERS = load("find_peers");

  static final ShellFunction SEND_COMMAND = load("send_command");
  static final ShellFunction ON_NODE = load("on_node");
  static final ShellFunction ON_NODES = load("on_nodes");
  static final ShellFunction ON_EACH_NODE = load("on_each_node");

  static final ShellFunction REACH_NODES = load("reach_nodes");
  static final ShellFunction OPEN_MPI = load("direct_openmpi");
  static final ShellFunction HYDRA = load("direct_hydra");
  static final ShellFunction PALS = load("direct_pals");

  private NodeCode() {}

  private static ShellFunction load(String name) {
    return ShellFunction.load(FILES, name);
  }
}
