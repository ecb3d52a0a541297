package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Launcher;
import java.util.List;
import java.util.Set;

/** A program that starts a step on several tasks, found as a service. */
public interface LauncherProvider {
  Launcher launcher();

  /** The launch of a step where the {@link Platform} has no better one. */
  Launch launch(StepContext step);

  /**
   * Whether it asks the scheduler to start the tasks. Such a launcher takes a PMI plugin, cannot
   * run inside a container, and gives each task its own GPUs.
   */
  boolean usesScheduler();

  /** How each task of this step learns its ranks. */
  RankCode ranks(StepContext step);

  /** Whether it runs inside the step's container whatever its scope, and starts the tasks there. */
  default boolean startsTasksInContainer() {
    return false;
  }

  /** Whether a program of this name, without its directory, is this launcher. */
  boolean isProgram(String name);

  /** The variables that hold a task's rank or the like. Outside a task they mean nothing. */
  Set<String> rankVariables();

  /** Further variables that it sets for each task, and that the job's script may have too. */
  Set<String> taskVariables();

  /**
   * The variables that a task's container needs from it, apart from those of PMI and PMIx.
   *
   * @param byPrefix whether the engine takes a name that ends in {@code *}
   */
  List<String> containerVariables(PmiChannel channel, boolean byPrefix);
}
