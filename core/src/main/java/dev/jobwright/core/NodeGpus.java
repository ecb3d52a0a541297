package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * The GPUs of one kind that a node has. A property that is left out is unknown, and no job is
 * refused because of it.
 *
 * <pre>{@code
 * NodeGpus.builder().model("v100").count(2).build()
 * }</pre>
 */
@AutoValue
public abstract class NodeGpus {
  NodeGpus() {}

  /** The scheduler's name for them: Slurm's GRES type, or HTCondor's device name. */
  public abstract Optional<String> model();

  /** How many each node has. */
  public abstract OptionalInt count();

  /** The vendor, where the {@link GpuCatalog} cannot tell it from the model. */
  public abstract Optional<GpuRequest.Vendor> vendor();

  /** The memory of each GPU. */
  public abstract Optional<Memory> memory();

  /** The CUDA compute capability. */
  public abstract OptionalDouble capability();

  /** This many of this model. */
  public static NodeGpus of(int count, String model) {
    return builder().count(count).model(model).build();
  }

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_NodeGpus.Builder();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds {@link NodeGpus}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Names them as the scheduler does. */
    public final Builder model(String model) {
      return setModel(Require.notBlank("nodes.gpus.model", model));
    }

    /** This many on each node. */
    public final Builder count(int count) {
      return setCount(Require.positive("nodes.gpus.count", count));
    }

    /** Names the vendor. */
    public final Builder vendor(GpuRequest.Vendor vendor) {
      Objects.requireNonNull(vendor, "vendor");
      return setVendor(vendor);
    }

    /** This much memory on each GPU. */
    public final Builder memory(Memory memory) {
      Objects.requireNonNull(memory, "memory");
      return setMemory(memory);
    }

    /** This CUDA compute capability, such as 7.5. */
    public final Builder capability(double capability) {
      if (!(capability >= 1 && capability < 100)) {
        throw Require.invalid(
            "nodes.gpus.capability",
            capability + " is not a compute capability",
            "write it as 7.5 or 9.0");
      }
      return setCapability(capability);
    }

    /** The GPUs. */
    public abstract NodeGpus build();

    abstract Builder setModel(String model);

    abstract Builder setCount(int count);

    abstract Builder setVendor(GpuRequest.Vendor vendor);

    abstract Builder setMemory(Memory memory);

    abstract Builder setCapability(double capability);
  }
}
