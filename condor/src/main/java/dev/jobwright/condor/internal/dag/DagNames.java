package dev.jobwright.condor.internal.dag;

import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.TextFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The names of a workflow's jobs as DAG nodes, which also name their files. */
public final class DagNames {
  /** DAGMan's parser refuses these as names, in any letter case. */
  private static final Set<String> RESERVED = Set.of("parent", "child", "all_nodes");

  private DagNames() {}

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
