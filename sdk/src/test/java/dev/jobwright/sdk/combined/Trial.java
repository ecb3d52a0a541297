package dev.jobwright.sdk.combined;

import dev.jobwright.core.JobSpec;
import java.util.Map;

/**
 * A generated job, with what it needs in the directory that it is submitted from.
 *
 * @param files the content of each file, by its relative path
 * @param probe where the job expects the probe, relative to that directory
 */
record Trial(Combination combination, JobSpec job, Map<String, String> files, String probe) {
  /** What every kind of set-up exports. */
  static final Map.Entry<String, String> FROM_SET_UP = Map.entry("PROBE_SET_UP", "from set-up");

  /** What the submitter has exported. */
  static final Map.Entry<String, String> FROM_SUBMITTER =
      Map.entry("PROBE_SUBMITTER", "it's pa$word `id` \"q\" \\");

  Cluster cluster() {
    return combination.get(Cluster.class);
  }
}
