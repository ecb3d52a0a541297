package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The neighbouring steps that one start of a job's container runs. Steps on the host lie between
 * two.
 *
 * @param to the index after the last
 * @param besideHost whether they are part of a parallel group that has a step on the host
 */
record ContainerRun(List<Step> all, int from, int to, boolean besideHost) {
  private static final Step SHELL = Step.of("sh");

  static List<ContainerRun> in(List<Step> steps) {
    List<ContainerRun> runs = new ArrayList<>();
    for (int from = 0, to; from < steps.size(); from = to) {
      to = from + 1;
      if (!steps.get(from).onHost()) {
        boolean beside = isBesideHost(steps, from);
        while (to < steps.size() && !steps.get(to).onHost() && isBesideHost(steps, to) == beside) {
          to++;
        }
        runs.add(new ContainerRun(steps, from, to, beside));
      }
    }
    return runs;
  }

  /** The steps as the node's shell sees them. They keep their indexes, for diagnostics. */
  static List<Step> outside(JobSpec job, List<ContainerRun> runs) {
    if (runs.get(0).isWholeJob()) {
      return List.of(SHELL);
    }
    List<Step> steps = new ArrayList<>();
    job.steps().forEach(step -> steps.add(step.onHost() ? withEnvOf(job, step) : SHELL));
    for (ContainerRun run : runs) {
      Collections.fill(
          steps.subList(run.from, run.to),
          SHELL.toBuilder().parallel(run.besideHost).always(run.startsAfterFailure()).build());
    }
    return steps;
  }

  /** The index among those of the step that stands for this run. */
  int indexOutside() {
    return isWholeJob() ? 0 : to - 1;
  }

  /** The steps as the container's shell sees them. Those before its own only hold their places. */
  List<Step> inside() {
    List<Step> steps = new ArrayList<>(Collections.nCopies(from, SHELL));
    steps.addAll(own());
    return steps;
  }

  List<Step> own() {
    return all.subList(from, to);
  }

  /** Whether a step before it may have failed, and one of its own runs even then. */
  boolean startsAfterFailure() {
    return from > 0 && own().stream().anyMatch(Step::always);
  }

  private boolean isWholeJob() {
    return to - from == all.size();
  }

  private static boolean isBesideHost(List<Step> steps, int index) {
    for (int direction : new int[] {-1, 1}) {
      for (int i = index; i >= 0 && i < steps.size() && steps.get(i).parallel(); i += direction) {
        if (steps.get(i).onHost()) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * The job's variables are set inside the container, so a step on the host gets its own copies.
   */
  private static Step withEnvOf(JobSpec job, Step step) {
    Map<String, Word> ofJob = new LinkedHashMap<>();
    job.env().forEach((name, value) -> ofJob.put(name, Words.withValues(value, ofJob)));
    Step.Builder copy = step.toBuilder();
    ofJob.forEach(copy::env);
    Map<String, Word> inherited = new LinkedHashMap<>(ofJob);
    step.env()
        .forEach(
            (name, value) -> {
              copy.env(name, Words.withValues(value, inherited));
              inherited.remove(name);
            });
    return copy.build();
  }
}
