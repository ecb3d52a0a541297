package dev.jobwright.core.internal.launch;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Torchrun;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.NodeGroup;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.Optional;
import java.util.OptionalInt;

/** How many workers a torchrun step has on each node, and what they share there. */
public final class TorchrunShape {
  private TorchrunShape() {}

  static Torchrun settings(StepContext step) {
    return step.step().torchrun().orElseGet(Torchrun::defaults);
  }

  /** As the step says, or one for each GPU, or one for each task. */
  static Word workers(StepContext step, NodeGroup nodes) {
    OptionalInt asked = settings(step).workersPerNode();
    if (asked.isEmpty() && nodes.workers().isPresent()) {
      return nodes.workers().get();
    }
    Resources part = nodes.resources();
    OptionalInt natural =
        part.gpus().isPresent()
            ? ResourceMath.gpus(part, GpuRequest.Scope.NODE)
            : tasksPerNode(part);
    if (asked.isEmpty() && natural.isEmpty()) {
      step.report()
          .error(
              CoreCode.MISSING_VALUE,
              step.field("torchrun.workersPerNode"),
              "the number of workers on each node does not follow from the resources",
              "give it here, or ask for \"nodes\" and for GPUs or tasks per node");
    }
    return number(asked.orElse(natural.orElse(1)));
  }

  /** What the step has: its own resources, and the job's where it names none. */
  public static Resources resources(StepContext step, Resources whole) {
    Resources own = step.step().resources();
    Resources.Builder part = whole.toBuilder();
    if (own.nodes().isPresent() || own.tasks().isPresent() || own.tasksPerNode().isPresent()) {
      part = Resources.builder();
      int tasks = step.tasks(whole).orElse(1);
      int perNode = own.tasksPerNode().orElse(tasksPerNode(whole).orElse(tasks));
      int needed = Math.min((tasks - 1) / perNode + 1, whole.nodes().orElse(Integer.MAX_VALUE));
      part.tasks(tasks).nodes(own.nodes().orElse(needed));
      whole.cpusPerTask().ifPresent(part::cpusPerTask);
      whole.gpus().map(gpus -> share(gpus, whole)).ifPresent(part::gpus);
    }
    own.cpusPerTask().ifPresent(part::cpusPerTask);
    own.gpus().ifPresent(part::gpus);
    return part.build();
  }

  /** The tasks on each node, if all nodes have as many. */
  public static OptionalInt tasksPerNode(Resources resources) {
    OptionalInt nodes = ResourceMath.nodes(resources);
    if (resources.tasks().isEmpty()) {
      return OptionalInt.of(resources.tasksPerNode().orElse(1));
    }
    int tasks = resources.tasks().getAsInt();
    return nodes.isPresent() && tasks % nodes.getAsInt() == 0
        ? OptionalInt.of(tasks / nodes.getAsInt())
        : OptionalInt.empty();
  }

  /** A step on some of the nodes has only their part of the GPUs that the job counts as a whole. */
  private static GpuRequest share(GpuRequest gpus, Resources whole) {
    OptionalInt perNode = ResourceMath.gpus(whole, GpuRequest.Scope.NODE);
    return gpus.scope() == GpuRequest.Scope.JOB && perNode.isPresent()
        ? gpus.withScope(GpuRequest.Scope.NODE).withCount(perNode.getAsInt())
        : gpus;
  }

  /** With no count of nodes, all that is asked for is on this one. */
  static NodeGroup thisMachine(StepContext step) {
    Resources part = resources(step, step.job().resources());
    int nodes = part.nodes().orElse(ResourceMath.nodes(part).orElse(1));
    int tasks =
        tasksPerNode(part).orElse(part.tasksPerNode().orElse(part.tasks().orElse(1) / nodes));
    Optional<Word> workers =
        part.gpus()
            .map(
                gpus ->
                    switch (gpus.scope()) {
                      case NODE -> gpus.count();
                      case TASK -> (long) gpus.count() * tasks;
                      case JOB -> Math.max(1, gpus.count() / nodes);
                    })
            .map(count -> number(count.longValue()));
    return new NodeGroup(
        part,
        number((long) tasks * part.cpusPerTask().orElse(1)),
        workers.or(() -> Optional.of(number(tasks))),
        Optional.empty());
  }

  private static Word number(long number) {
    return Word.text(Long.toString(number));
  }
}
