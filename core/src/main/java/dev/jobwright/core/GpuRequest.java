package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Summary;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How many GPUs a job needs, whether per node, per task or in all, and of which kind.
 *
 * <pre>{@code
 * GpuRequest.perNode(2).withModel("mi325x")
 * }</pre>
 */
@AutoValue
public abstract class GpuRequest {
  /** What a count is for. */
  public enum Scope {
    /** Each node. */
    NODE,
    /** Each task. */
    TASK,
    /** The whole job. */
    JOB
  }

  /** A GPU's vendor. More may be added. */
  public enum Vendor {
    /** AMD, with ROCm. */
    AMD,
    /** NVIDIA, with CUDA. */
    NVIDIA
  }

  GpuRequest() {}

  /** How many. */
  public abstract int count();

  /** What the count is for. */
  public abstract Scope scope();

  /** The vendor. */
  public abstract Optional<Vendor> vendor();

  /** The model, such as {@code v100}. */
  public abstract Optional<String> model();

  /** The least memory that each GPU must have. */
  public abstract Optional<Memory> minMemory();

  /** The least CUDA compute capability, such as 7.5. */
  public abstract OptionalDouble minCapability();

  /** This many on each node. */
  public static GpuRequest perNode(int count) {
    return of(count, Scope.NODE);
  }

  /** This many for each task. */
  public static GpuRequest perTask(int count) {
    return of(count, Scope.TASK);
  }

  /** This many in all. */
  public static GpuRequest perJob(int count) {
    return of(count, Scope.JOB);
  }

  /** This many for each node, for each task or for the whole job. */
  public static GpuRequest of(int count, Scope scope) {
    return new AutoValue_GpuRequest.Builder().setCount(1).setScope(scope).build().withCount(count);
  }

  /** The same request for another number. */
  public final GpuRequest withCount(int count) {
    return copy().setCount(Require.positive("gpus.count", count)).build();
  }

  /** The same request with its count applied to another scope. */
  public final GpuRequest withScope(Scope scope) {
    return copy().setScope(scope).build();
  }

  /** The same request for GPUs of one vendor. */
  public final GpuRequest withVendor(Vendor vendor) {
    Objects.requireNonNull(vendor, "vendor");
    return copy().setVendor(vendor).build();
  }

  /** The same request for one model. Slurm gets the name as typed, unless the site maps it. */
  public final GpuRequest withModel(String model) {
    return copy().setModel(Require.notBlank("gpus.model", model)).build();
  }

  /** The same request for GPUs with at least this much memory each. */
  public final GpuRequest withMinMemory(Memory memory) {
    Objects.requireNonNull(memory, "memory");
    return copy().setMinMemory(memory).build();
  }

  /** The same request for GPUs of at least this CUDA compute capability. */
  public final GpuRequest withMinCapability(double capability) {
    if (!(capability >= 1 && capability < 100)) {
      throw Require.invalid(
          "gpus.minCapability",
          capability + " is not a compute capability",
          "write it as 7.5 or 9.0");
    }
    return copy().setMinCapability(capability).build();
  }

  @Override
  public final String toString() {
    return Summary.of("GpuRequest")
        .add("count", count())
        .add("scope", scope())
        .add("vendor", vendor())
        .add("model", model())
        .add("minMemory", minMemory())
        .add("minCapability", minCapability().stream().boxed().findFirst())
        .toString();
  }

  abstract Builder copy();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder setCount(int count);

    abstract Builder setScope(Scope scope);

    abstract Builder setVendor(Vendor vendor);

    abstract Builder setModel(String model);

    abstract Builder setMinMemory(Memory memory);

    abstract Builder setMinCapability(double capability);

    abstract GpuRequest build();
  }
}
