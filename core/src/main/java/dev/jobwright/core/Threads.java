package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.OptionalInt;

/** How many threads OpenMP and the numerical libraries start in each task of a step. */
@AutoValue
public abstract class Threads {
  Threads() {}

  /** The number; if empty, one for each of the task's CPUs. */
  public abstract OptionalInt count();

  /** One thread for each of the task's CPUs. */
  public static Threads auto() {
    return new AutoValue_Threads(OptionalInt.empty());
  }

  /** This many threads. */
  public static Threads of(int count) {
    return new AutoValue_Threads(OptionalInt.of(Require.positive("threads", count)));
  }
}
