package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.SlurmStep;
import java.util.OptionalInt;

/** The part of the allocation that a step's own resources describe. */
final class StepShape {
  private StepShape() {}

  /** Whether the step asks for more than a time limit. */
  static boolean isPart(StepContext step) {
    Resources own = step.step().resources();
    Resources.Builder onlyTime = Resources.builder();
    own.timeLimit().ifPresent(onlyTime::timeLimit);
    return !own.equals(onlyTime.build());
  }

  /** Whether the step gets all CPUs that the job holds on its nodes. */
  static boolean takesWholeNodes(Resources part) {
    return part.exclusive() && part.cpusPerTask().isEmpty();
  }

  /** The step's resources with node and task counts added, or srun would inherit the job's. */
  static Resources of(StepContext step, Resources whole) {
    if (TorchrunLayer.isUsedBy(step)) {
      return TorchrunAgents.part(step, whole);
    }
    Resources own = step.step().resources();
    Resources.Builder part = own.toBuilder();
    boolean counted =
        own.tasks().isPresent() || own.nodes().isPresent() || own.tasksPerNode().isPresent();
    boolean once =
        step.step().launcher() == Launcher.AUTO
            && step.runningMpi().isEmpty()
            && step.step().extension(SlurmStep.class).isEmpty();
    if (!counted && !once) {
      ResourceMath.nodes(whole).ifPresent(part::nodes);
      ResourceMath.tasks(whole).ifPresent(part::tasks);
      return part.build();
    }
    OptionalInt tasks = counted ? step.tasks(whole) : OptionalInt.of(1);
    tasks.ifPresent(part::tasks);
    if (own.nodes().isEmpty() && tasks.isPresent()) {
      OptionalInt perNode =
          own.tasksPerNode().isPresent() ? own.tasksPerNode() : evenTasksPerNode(whole);
      if (perNode.isPresent()) {
        int needed = (tasks.getAsInt() - 1) / perNode.getAsInt() + 1;
        part.nodes(Math.min(needed, ResourceMath.nodes(whole).orElse(needed)));
      } else if (tasks.getAsInt() == 1) {
        part.nodes(1);
      } else if (step.step().parallel()) {
        // Slurm may have placed the tasks unevenly. A step on all nodes would wait for the fullest.
        part.nodes(
            1,
            Math.min(
                tasks.getAsInt(),
                whole.maxNodes().orElse(whole.nodes().orElse(Integer.MAX_VALUE))));
      }
    }
    return part.build();
  }

  /** The tasks on each node, where Slurm is bound to place them evenly. */
  private static OptionalInt evenTasksPerNode(Resources whole) {
    return whole.tasksPerNode().isEmpty() && ResourceMath.nodes(whole).orElse(2) == 1
        ? ResourceMath.tasks(whole)
        : whole.tasksPerNode();
  }
}
