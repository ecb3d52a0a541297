package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;
import java.util.Optional;

/** Reads and changes the files of submitted DAGs on the host. */
final class DagDirectory {
  static final String STATUS_FILE = "nodes.status";
  private static final int NODES_PER_SECOND = 1000;

  static final ShellFunction READ = ShellFunction.load(ClientTemplates.FILES, "read_dag_status");
  private static final ShellFunction CANCEL =
      ShellFunction.load(ClientTemplates.FILES, "cancel_nodes");

  private static final ShellFunction HOLD = ShellFunction.load(ClientTemplates.FILES, "hold_nodes");

  /** A submit file whose job ends at once, without a machine. */
  private static final String CANCELLED_JOB = ClientTemplates.FILES.text("cancelled.sub");

  private DagDirectory() {}

  /** DAGMan rewrites the whole status file each time, so a larger DAG gets a longer interval. */
  static Dag.StatusFile statusFile(int nodes) {
    return new Dag.StatusFile(STATUS_FILE, 1 + nodes / NODES_PER_SECOND);
  }

  /** For each directory, its nodes' status entries, perhaps its edges, and the cancelled nodes. */
  static List<String> readStatus(Transport host, List<Optional<String>> directories) {
    List<String> paths = directories.stream().map(path -> path.orElse("")).toList();
    String code = call(READ, Copies.plusAll(List.of(STATUS_FILE), paths));
    String[] parts = host.shell("reading DAGMan's status", code).orThrow().split("\0", -1);
    if (parts.length != directories.size() + 1) {
      throw new SchedulerException("DAGMan's status arrived only in part from " + host);
    }
    return List.of(parts);
  }

  /**
   * DAGMan cannot be told to drop a node. But it reads a node's submit file only when it submits
   * the node, so this replaces the file.
   */
  static void cancelNodes(Transport host, String directory, List<String> nodes) {
    String code = call(CANCEL, Copies.plusAll(List.of(directory, CANCELLED_JOB), nodes));
    host.shell("cancelling jobs of the workflow", code).orThrow();
  }

  /** Sets whether DAGMan is to submit these nodes on hold. */
  static void setHeld(Transport host, String directory, List<String> nodes, boolean held) {
    String code = call(HOLD, Copies.plusAll(List.of(directory, held ? "hold" : "release"), nodes));
    host.shell((held ? "holding" : "releasing") + " jobs of the workflow", code).orThrow();
  }

  private static String call(ShellFunction function, List<String> arguments) {
    return function.definition()
        + "\n"
        + function.name()
        + " "
        + Shell.BASH.words(Words.texts(arguments));
  }
}
