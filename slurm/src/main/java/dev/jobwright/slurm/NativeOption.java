package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import java.util.Optional;

/** A Slurm option in its own spelling, for what has no typed form. */
@AutoValue
public abstract class NativeOption {
  NativeOption() {}

  /** The name, without dashes. */
  public abstract String name();

  /** The value; empty for a flag. */
  public abstract Optional<String> value();

  /**
   * An option with a value. The name may be long or short, with or without its dashes. For one of
   * Slurm's flags, the value {@code true} gives the {@link #flag}.
   */
  public static NativeOption of(String name, String value) {
    boolean isFlag =
        value.equals("true")
            && OptionTable.find(bare(name), AllocationCommand.SBATCH)
                .filter(known -> known.value() != OptionTable.Value.REQUIRED)
                .isPresent();
    return isFlag ? flag(name) : new AutoValue_NativeOption(bare(name), Optional.of(value));
  }

  /** An option without a value. */
  public static NativeOption flag(String name) {
    return new AutoValue_NativeOption(bare(name), Optional.empty());
  }

  private static String bare(String name) {
    String bare = name.replaceFirst("^--?", "");
    if (!bare.matches("[A-Za-z0-9][A-Za-z0-9_.-]*")) {
      throw Require.invalid(
          "slurm.options",
          Report.quote(name) + " is not the name of an option",
          "give the name alone, and the value apart from it");
    }
    return bare;
  }
}
