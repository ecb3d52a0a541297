package dev.jobwright.condor.internal.dag;

import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** The names of a workflow's jobs as DAG nodes, which also name their files. */
public final class DagNames {
  /** DAGMan's parser refuses these as names, in any letter case. */
  private static final Set<String> RESERVED = Set.of("parent", "child", "all_nodes");

  /** Joins a job's name and a suffix. No job's own node has it. */
  private static final char MARK = '~';

  /** The last node of a DAG whose other nodes never fail. */
  static final String VERDICT = MARK + "verdict";

  private DagNames() {}

  /** The node of one task of a job that has a node for each. */
  public static String task(String job, int index) {
    return job + MARK + index;
  }

  /** The node that runs nothing, and waits for all those tasks. */
  static String join(String job) {
    return job + MARK + "all";
  }

  /** The name of the job that a node belongs to. */
  public static String jobOf(String node) {
    return node.indexOf(MARK) < 0 ? node : node.substring(0, node.indexOf(MARK));
  }

  /** The index of the task that a node runs, if it runs one task. */
  public static OptionalInt taskOf(String node) {
    String suffix = node.substring(jobOf(node).length());
    return suffix.matches(".\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(suffix.substring(1)))
        : OptionalInt.empty();
  }

  /** Whether a node runs a job or a task. */
  public static boolean runsJob(String node) {
    return node.indexOf(MARK) < 0 || taskOf(node).isPresent();
  }

  /**
   * One name for each job, by position. A job keeps a name that is safe; any other gets a similar
   * name that is free. Names differ in more than letter case, as some file systems need.
   */
  static List<String> of(Workflow workflow) {
    List<String> names = new ArrayList<>(workflow.jobs().size());
    Set<String> taken = new HashSet<>(RESERVED);
    List<Integer> renamed = new ArrayList<>();
    for (Workflow.Node job : workflow.jobs()) {
      // DAGMan reserves the dot and the plus sign for the nodes of nested DAGs.
      String safe = TextFile.stem(job.name()).replace('.', '_');
      if (!safe.equals(job.name()) || !taken.add(folded(safe))) {
        renamed.add(names.size());
      }
      names.add(safe);
    }
    Map<String, Integer> suffixes = new HashMap<>();
    for (int job : renamed) {
      String stem = names.get(job);
      String name = stem;
      while (!taken.add(folded(name))) {
        name = stem + "-" + (suffixes.merge(folded(stem), 1, Integer::sum) + 1);
      }
      names.set(job, name);
    }
    return names;
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
