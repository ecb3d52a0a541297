package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.report.Require;
import java.util.Arrays;
import java.util.List;

/** What only Slurm knows about a step. Add it with {@code Step.Builder.with}. */
@AutoValue
public abstract class SlurmStep implements Step.Extension {
  SlurmStep() {}

  /** The components of a heterogeneous job that the step runs on, in ascending order. */
  public abstract List<Integer> components();

  /** Runs the step under {@code srun} on all tasks of these components. The job's own is 0. */
  public static SlurmStep onComponents(int... components) {
    Require.positive("slurm.components", components.length);
    return new AutoValue_SlurmStep(
        Arrays.stream(components)
            .map(index -> Require.atLeast(0, "slurm.components", index))
            .sorted()
            .distinct()
            .boxed()
            .toList());
  }
}
