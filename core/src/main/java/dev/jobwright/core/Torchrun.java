package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.OptionalInt;

/** The settings of PyTorch's launcher, which runs an agent on each node that starts the workers. */
@AutoValue
public abstract class Torchrun {
  Torchrun() {}

  /** The workers on each node; if empty, one for each GPU. */
  public abstract OptionalInt workersPerNode();

  /** How often the agents start the workers again after one has failed. */
  public abstract int maxRestarts();

  /** A worker for each GPU. The first that fails ends the step. */
  public static Torchrun defaults() {
    return new AutoValue_Torchrun(OptionalInt.empty(), 0);
  }

  /** The same, with this many workers on each node. */
  public final Torchrun withWorkersPerNode(int workers) {
    return new AutoValue_Torchrun(
        OptionalInt.of(Require.positive("torchrun.workersPerNode", workers)), maxRestarts());
  }

  /** The same, starting the workers again up to this many times. */
  public final Torchrun withMaxRestarts(int restarts) {
    return new AutoValue_Torchrun(
        workersPerNode(), Require.atLeast(0, "torchrun.maxRestarts", restarts));
  }
}
