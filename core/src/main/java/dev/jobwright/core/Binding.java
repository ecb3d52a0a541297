package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import java.util.Objects;
import java.util.Optional;

/**
 * How a step's tasks are tied to CPUs and GPUs. What is left empty is the launcher's choice.
 *
 * <pre>{@code
 * Binding.of(Binding.Cpu.CORES).withGpu(Binding.Gpu.CLOSEST)
 * }</pre>
 */
@AutoValue
public abstract class Binding {
  /** The CPUs that a task is tied to. More may be added. */
  public enum Cpu {
    /** Whole cores. */
    CORES,
    /** Hardware threads. */
    THREADS,
    /** Whole sockets. */
    SOCKETS,
    /** None: it may run on any CPU of the step. */
    NONE
  }

  /** The GPUs that a task is tied to. More may be added. */
  public enum Gpu {
    /** Those closest to its CPUs. */
    CLOSEST,
    /** None: it sees all the step's GPUs on its node. */
    NONE
  }

  Binding() {}

  /** The binding to CPUs; if empty, the launcher chooses. */
  public abstract Optional<Cpu> cpu();

  /** The binding to GPUs; if empty, the launcher chooses. */
  public abstract Optional<Gpu> gpu();

  /** Leaves the binding to CPUs and to GPUs to the launcher. This is a step's default. */
  public static Binding unspecified() {
    return new AutoValue_Binding(Optional.empty(), Optional.empty());
  }

  /** This binding to CPUs. */
  public static Binding of(Cpu cpu) {
    Objects.requireNonNull(cpu, "cpu");
    return unspecified().withCpu(cpu);
  }

  /** This binding to GPUs. */
  public static Binding of(Gpu gpu) {
    Objects.requireNonNull(gpu, "gpu");
    return unspecified().withGpu(gpu);
  }

  /** The same, with this binding to CPUs. */
  public final Binding withCpu(Cpu cpu) {
    Objects.requireNonNull(cpu, "cpu");
    return new AutoValue_Binding(Optional.of(cpu), gpu());
  }

  /** The same, with this binding to GPUs. */
  public final Binding withGpu(Gpu gpu) {
    Objects.requireNonNull(gpu, "gpu");
    return new AutoValue_Binding(cpu(), Optional.of(gpu));
  }
}
