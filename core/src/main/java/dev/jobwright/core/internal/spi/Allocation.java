package dev.jobwright.core.internal.spi;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The variables with which a scheduler describes the nodes that it gives a job.
 *
 * @param prefixes what the names of its variables begin with
 * @param launcherHints the variables by which an MPI's launcher decides to start ranks through the
 *     scheduler, which it cannot do from inside a container
 */
public record Allocation(List<String> prefixes, GpuVariables gpus, List<String> launcherHints) {
  private static final Pattern READ = Pattern.compile("\\$\\{?(\\w+)");

  /** Those of its variables that this shell code reads. */
  public List<String> variablesReadBy(String code) {
    return READ.matcher(code)
        .results()
        .map(read -> read.group(1))
        .filter(name -> prefixes.stream().anyMatch(name::startsWith))
        .toList();
  }
}
