package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.report.Require;
import java.util.Arrays;
import java.util.List;

/**
 * A further part of a heterogeneous job. The job's own resources are component 0, and these follow
 * from 1. A step chooses its components with {@link SlurmStep}.
 */
@AutoValue
public abstract class SlurmComponent {
  SlurmComponent() {}

  /** What this part asks for. */
  public abstract Resources resources();

  /** Its partitions; if empty, the job's. */
  public abstract List<String> queues();

  /** Its own options, such as a constraint. */
  public abstract SlurmOptions options();

  /** A part with these resources. */
  public static SlurmComponent of(Resources resources) {
    return new AutoValue_SlurmComponent(resources, List.of(), SlurmOptions.none());
  }

  /** The same part, in one of these partitions. */
  public final SlurmComponent withQueue(String... queues) {
    return new AutoValue_SlurmComponent(
        resources(),
        Arrays.stream(queues).map(queue -> Require.notBlank("queue", queue)).toList(),
        options());
  }

  /** The same part, with these options. */
  public final SlurmComponent withOptions(SlurmOptions options) {
    if (!options.components().isEmpty() || options.signal().isPresent()) {
      throw Require.invalid(
          "slurm.components",
          "a component has no components or signal of its own",
          "give them to the job");
    }
    return new AutoValue_SlurmComponent(resources(), queues(), options);
  }
}
