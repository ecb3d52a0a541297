package dev.jobwright.gridengine;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.gridengine.internal.directive.Names;
import java.util.List;
import java.util.OptionalInt;

/**
 * One of a site's parallel environments, as {@code qconf -sp} shows it.
 *
 * <pre>{@code
 * ParallelEnvironment.of("smp", "$pe_slots")
 * }</pre>
 */
@AutoValue
public abstract class ParallelEnvironment {
  ParallelEnvironment() {}

  /** Its name. */
  public abstract String name();

  /**
   * How it places slots: {@code $pe_slots} on one node, {@code $fill_up} or {@code $round_robin} on
   * any nodes, or a number for so many on each node.
   */
  public abstract String allocationRule();

  /** Its total number of slots; empty if that is not known. */
  public abstract OptionalInt maxSlots();

  /** Whether a job can start tasks on its other nodes through Grid Engine. True unless changed. */
  public abstract boolean controlsSlaves();

  /** The queues that offer it; empty for all. */
  public abstract List<String> queues();

  /** An environment with this rule, whose {@code $} may be left out. */
  public static ParallelEnvironment of(String name, String allocationRule) {
    if (!allocationRule.matches("\\$?(pe_slots|fill_up|round_robin)|[1-9]\\d{0,5}")) {
      throw Require.invalid(
          "allocationRule",
          Report.quote(allocationRule) + " is not an allocation rule",
          "write pe_slots, fill_up, round_robin or the slots on each node, as qconf -sp shows it");
    }
    return new AutoValue_ParallelEnvironment.Builder()
        .setName(Names.word("name", name))
        .setAllocationRule(allocationRule.replaceFirst("^(?=[a-z])", "\\$"))
        .setControlsSlaves(true)
        .setQueues(List.of())
        .build();
  }

  /** The same with this many slots. */
  public final ParallelEnvironment withMaxSlots(int slots) {
    return copy().setMaxSlots(Require.atLeast(0, "maxSlots", slots)).build();
  }

  /** The same with this {@code control_slaves}. */
  public final ParallelEnvironment withControlsSlaves(boolean controls) {
    return copy().setControlsSlaves(controls).build();
  }

  /** The same, offered only by these queues. */
  public final ParallelEnvironment withQueues(List<String> queues) {
    return copy().setQueues(List.copyOf(queues)).build();
  }

  abstract Builder copy();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder setName(String name);

    abstract Builder setAllocationRule(String rule);

    abstract Builder setMaxSlots(int slots);

    abstract Builder setControlsSlaves(boolean controls);

    abstract Builder setQueues(List<String> queues);

    abstract ParallelEnvironment build();
  }
}
