package dev.jobwright.core.internal.staging;

import dev.jobwright.core.internal.transfer.HostPath;
import java.util.HashMap;
import java.util.Map;

/** The outputs of a run's jobs, in the jobs' order. This machine's copies of them are stale. */
final class MadeFiles {
  /** By the host's path, the number of the first job that declares it. */
  private final Map<String, Integer> outputs = new HashMap<>();

  /** The same without jobs' whole directories, which also hold their programs and inputs. */
  private final Map<String, Integer> withContent = new HashMap<>();

  private int jobs;

  void add(StagedFiles job) {
    job.outputs().forEach(file -> outputs.putIfAbsent(file.path(), jobs));
    job.outputsBelowWorkdir().forEach(file -> withContent.putIfAbsent(file.path(), jobs));
    jobs++;
  }

  /** The outputs that have been added up to now. */
  Earlier soFar() {
    return new Earlier(this, jobs);
  }

  /** The outputs of the first so many jobs. */
  record Earlier(MadeFiles all, int jobs) {
    static final Earlier NONE = new MadeFiles().soFar();

    Earlier fewer(Earlier other) {
      return jobs <= other.jobs ? this : other;
    }

    /** Whether an input is an output, or lies inside one. */
    boolean has(String input) {
      return isIn(all.outputs, input)
          || HostPath.andAbove(input).stream().anyMatch(path -> isIn(all.withContent, path));
    }

    /** Whether a path in an input folder is, or lies inside, an output in that folder. */
    boolean hasInside(String folder, String path) {
      return HostPath.andAbove(path).stream()
          .anyMatch(above -> above.length() > folder.length() && isIn(all.outputs, above));
    }

    private boolean isIn(Map<String, Integer> paths, String path) {
      return paths.getOrDefault(path, jobs) < jobs;
    }
  }
}
