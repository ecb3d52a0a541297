package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import java.util.Objects;
import java.util.Optional;

/** How much memory a job needs, per node, per CPU or per GPU. */
@AutoValue
public abstract class MemoryRequest {
  /** What an amount is counted for. */
  public enum Scope {
    /** Each node. */
    NODE,
    /** Each CPU. */
    CPU,
    /** Each GPU. */
    GPU
  }

  MemoryRequest() {}

  /** What the amount is counted for. */
  public abstract Scope scope();

  /** The amount; empty for all of each node's memory. */
  public abstract Optional<Memory> amount();

  /** This much on each node. */
  public static MemoryRequest perNode(Memory amount) {
    Objects.requireNonNull(amount, "amount");
    return new AutoValue_MemoryRequest(Scope.NODE, Optional.of(amount));
  }

  /** This much for each CPU. */
  public static MemoryRequest perCpu(Memory amount) {
    Objects.requireNonNull(amount, "amount");
    return new AutoValue_MemoryRequest(Scope.CPU, Optional.of(amount));
  }

  /** This much for each GPU. */
  public static MemoryRequest perGpu(Memory amount) {
    Objects.requireNonNull(amount, "amount");
    return new AutoValue_MemoryRequest(Scope.GPU, Optional.of(amount));
  }

  /** All the memory of each node. */
  public static MemoryRequest all() {
    return new AutoValue_MemoryRequest(Scope.NODE, Optional.empty());
  }
}
