package dev.jobwright.core.internal.jvm;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The memory that each task of a step can count on: an amount, and how many share it. Where
 * placement is open, it errs on the small side.
 *
 * @param mebibytes empty if the job names no amount
 * @param wholeNode whether the job asks for all of a node's memory
 * @param shares the processes that are known to share it
 * @param plusTasksOnNode whether the job's tasks on its fullest node come on top of those
 */
record TaskMemory(OptionalLong mebibytes, boolean wholeNode, int shares, boolean plusTasksOnNode) {
  static TaskMemory of(StepContext step, Launch launch) {
    boolean launched = launch.launcher() != Launcher.NONE;
    List<Resources> parts =
        launch.usesScheduler()
            ? step.platform().resourcesOfTasks(step)
            : List.of(step.job().resources());
    // All tasks get the same words, so the poorest part of the allocation decides.
    return parts.stream()
        .map(whole -> within(whole, step, launched))
        .min(Comparator.comparingLong(memory -> memory.perTask().orElse(Long.MAX_VALUE)))
        .orElseThrow();
  }

  /** The most that a task gets, in MiB, if the job says. */
  OptionalLong perTask() {
    return mebibytes.stream().map(all -> all / (shares + (plusTasksOnNode ? 1 : 0))).findFirst();
  }

  private static TaskMemory within(Resources whole, StepContext step, boolean launched) {
    Resources own = step.step().resources();
    Optional<MemoryRequest> request = own.memory().or(whole::memory);
    List<StepContext> others =
        step.parallelGroup().stream()
            .filter(other -> other.index() != step.index() && own.memory().isEmpty())
            .toList();
    Optional<Long> amount = request.flatMap(MemoryRequest::amount).map(Memory::toMebibytes);
    MemoryRequest.Scope scope = request.map(MemoryRequest::scope).orElse(MemoryRequest.Scope.NODE);
    if (scope == MemoryRequest.Scope.CPU
        && (own.cpusPerTask().isPresent() || own.memory().isPresent() || launched)) {
      long ofTask = amount.orElseThrow() * own.cpusPerTask().orElse(whole.cpusPerTask().orElse(1));
      int shares = step.hasOwnResources() ? 1 : 1 + others.size();
      return new TaskMemory(OptionalLong.of(ofTask), false, shares, false);
    }
    OptionalInt tasks = launched ? mostTasksOnNode(step, whole) : OptionalInt.of(1);
    int shares = tasks.orElse(0);
    long taken = 0;
    for (StepContext other : others) {
      Optional<Memory> reserved =
          other
              .step()
              .resources()
              .memory()
              .filter(theirs -> theirs.scope() == MemoryRequest.Scope.NODE && amount.isPresent())
              .flatMap(MemoryRequest::amount);
      taken += reserved.map(Memory::toMebibytes).orElse(0L);
      shares += reserved.isPresent() ? 0 : mostTasksOnNode(other, whole).orElse(1);
    }
    if (amount.isEmpty()) {
      return new TaskMemory(OptionalLong.empty(), request.isPresent(), shares, tasks.isEmpty());
    }
    long onNode = amount.get() * unitsOnNode(scope, step, whole);
    // Steps that ask for more than there is cannot all run at once.
    long left = taken < onNode ? onNode - taken : onNode;
    return new TaskMemory(OptionalLong.of(left), false, shares, tasks.isEmpty());
  }

  /** The least CPUs or GPUs that a node of the job has. */
  private static long unitsOnNode(MemoryRequest.Scope scope, StepContext step, Resources whole) {
    Resources own = step.step().resources();
    Resources withGpus = own.gpus().isPresent() ? own : whole;
    int tasks =
        isOnOneMachine(step, whole)
            ? ResourceMath.tasks(whole).orElse(1)
            : Math.min(whole.tasksPerNode().orElse(1), whole.tasks().orElse(Integer.MAX_VALUE));
    return switch (scope) {
      case NODE -> 1;
      case CPU -> (long) whole.cpusPerTask().orElse(1) * tasks;
      case GPU ->
          Math.max(
              ResourceMath.gpus(withGpus, GpuRequest.Scope.NODE).orElse(1),
              Math.max(1, ResourceMath.gpus(withGpus, GpuRequest.Scope.TASK).orElse(1)));
    };
  }

  /** Empty if they are the job's own tasks, and the scheduler tells how it has placed them. */
  private static OptionalInt mostTasksOnNode(StepContext step, Resources whole) {
    Resources own = step.step().resources();
    boolean counted =
        own.tasks().isPresent() || own.nodes().isPresent() || own.tasksPerNode().isPresent();
    if (runsOnce(step, counted)) {
      return OptionalInt.of(1);
    }
    OptionalInt total = step.tasks(whole);
    if (total.isPresent() && (isOnOneMachine(step, whole) || step.launchesInContainer())) {
      return total;
    }
    OptionalInt perNode =
        own.tasksPerNode().isPresent() || own.cpusPerTask().isPresent()
            ? own.tasksPerNode()
            : whole.tasksPerNode();
    int nodes = (counted ? own : whole).nodes().orElse(1);
    if (perNode.isPresent()) {
      return OptionalInt.of(Math.min(perNode.getAsInt(), total.orElse(Integer.MAX_VALUE)));
    }
    int atWorst = Math.max(1, total.orElse(1) - nodes + 1);
    boolean isTold = !counted && step.platform().nodeShare().mostTasks().isPresent();
    return isTold && (atWorst > 1 || total.isEmpty())
        ? OptionalInt.empty()
        : OptionalInt.of(atWorst);
  }

  private static boolean runsOnce(StepContext context, boolean counted) {
    Step step = context.step();
    return step.launcher() == Launcher.NONE
        || (step.launcher() == Launcher.AUTO
            && context.runningMpi().isEmpty()
            && (context.platform().allocation().isEmpty()
                || (!counted && step.extensions().isEmpty())));
  }

  private static boolean isOnOneMachine(StepContext step, Resources whole) {
    return ResourceMath.nodes(whole).orElse(step.platform().allocation().isEmpty() ? 1 : 2) == 1;
  }
}
