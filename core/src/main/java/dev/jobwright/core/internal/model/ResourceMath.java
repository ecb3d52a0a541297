package dev.jobwright.core.internal.model;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.OptionalInt;

/** The arithmetic of nodes, tasks and GPUs, in one place. */
public final class ResourceMath {
  private ResourceMath() {}

  /** The number of nodes, if it is fixed by what is asked for. */
  public static OptionalInt nodes(Resources resources) {
    if (resources.maxNodes().isPresent()) {
      return OptionalInt.empty();
    }
    if (resources.nodes().isPresent()) {
      return resources.nodes();
    }
    if (resources.tasks().isEmpty()) {
      return OptionalInt.of(1);
    }
    int tasks = resources.tasks().getAsInt();
    return resources.tasksPerNode().isPresent() || tasks == 1
        ? OptionalInt.of((tasks - 1) / resources.tasksPerNode().orElse(1) + 1)
        : OptionalInt.empty();
  }

  /** The number of tasks, if it is fixed by what is asked for. */
  public static OptionalInt tasks(Resources resources) {
    if (resources.tasks().isPresent()) {
      return resources.tasks();
    }
    return resources.maxNodes().isPresent()
        ? OptionalInt.empty()
        : OptionalInt.of(times(resources.nodes().orElse(1), resources.tasksPerNode().orElse(1)));
  }

  /** Whether there is certain to be one task. */
  public static boolean isSingleTask(Resources resources) {
    return tasks(resources).orElse(2) == 1;
  }

  /**
   * The requested GPUs per node, per task or for the whole job; empty if that is unknown or not a
   * whole number.
   */
  public static OptionalInt gpus(Resources resources, GpuRequest.Scope scope) {
    if (resources.gpus().isEmpty()) {
      return OptionalInt.of(0);
    }
    GpuRequest gpus = resources.gpus().get();
    if (gpus.scope() == scope) {
      return OptionalInt.of(gpus.count());
    }
    if (gpus.scope() == GpuRequest.Scope.TASK
        && scope == GpuRequest.Scope.NODE
        && resources.tasksPerNode().isPresent()) {
      return OptionalInt.of(times(gpus.count(), resources.tasksPerNode().getAsInt()));
    }
    OptionalInt from = units(resources, gpus.scope());
    OptionalInt to = units(resources, scope);
    if (from.isEmpty() || to.isEmpty()) {
      return OptionalInt.empty();
    }
    int total = times(gpus.count(), from.getAsInt());
    return total % to.getAsInt() == 0 ? OptionalInt.of(total / to.getAsInt()) : OptionalInt.empty();
  }

  /** Reports requests that contradict each other. The prefix is empty or ends in a dot. */
  public static void check(String prefix, Resources resources, Report report) {
    if (resources.tasks().isPresent() && resources.nodes().isPresent()) {
      int tasks = resources.tasks().getAsInt();
      int least = resources.nodes().getAsInt();
      int most = resources.maxNodes().orElse(least);
      if (tasks < least) {
        report.error(
            CoreCode.CONFLICT,
            prefix + "resources.tasks",
            tasks + " tasks cannot fill " + least + " nodes",
            "ask for at least one task a node, or use tasksPerNode");
      } else if (tasks > times(most, resources.tasksPerNode().orElse(tasks))) {
        report.error(
            CoreCode.CONFLICT,
            prefix + "resources.tasks",
            tasks
                + " tasks do not fit on "
                + most
                + " nodes with "
                + resources.tasksPerNode().getAsInt()
                + " each",
            "give two of nodes, tasks and tasksPerNode, and the third follows");
      }
    }
  }

  private static OptionalInt units(Resources resources, GpuRequest.Scope scope) {
    return switch (scope) {
      case NODE -> nodes(resources);
      case TASK -> tasks(resources);
      case JOB -> OptionalInt.of(1);
    };
  }

  private static int times(int a, int b) {
    return (int) Math.min(Integer.MAX_VALUE, (long) a * b);
  }
}
