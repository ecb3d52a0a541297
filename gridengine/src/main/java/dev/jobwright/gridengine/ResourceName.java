package dev.jobwright.gridengine;

import com.google.auto.value.AutoValue;
import dev.jobwright.gridengine.internal.directive.Names;

/**
 * The name under which a site offers memory, GPUs or disk to {@code qsub -l}, and how it is
 * counted.
 */
@AutoValue
public abstract class ResourceName {
  /** What an amount is counted for: the column "consumable" of {@code qconf -sc}. */
  public enum Per {
    /** Each slot, so Grid Engine multiplies the amount ({@code YES}). */
    SLOT,
    /** The whole job ({@code JOB}). */
    JOB,
    /** Each of the job's nodes ({@code HOST}). */
    NODE
  }

  ResourceName() {}

  /** Its name, such as {@code h_vmem}. */
  public abstract String name();

  /** What an amount is counted for. */
  public abstract Per per();

  /** The resource of this name. */
  public static ResourceName of(String name, Per per) {
    return new AutoValue_ResourceName(Names.resource("name", name), per);
  }
}
