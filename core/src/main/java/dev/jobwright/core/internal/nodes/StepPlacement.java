package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Where on a job's listed nodes one step's tasks run. Steps side by side take different CPUs. */
record StepPlacement(ListedNodes nodes, StepContext step) {
  /** Whether the step has all the job's tasks, where the scheduler has put them. */
  boolean isWhole() {
    return !isPart(step);
  }

  /** The command after the line that leaves each node and its tasks in {@code node_tasks}. */
  Command placed(Command command) {
    String parts =
        isWhole()
            ? " ''"
            : step.parallelGroup().stream()
                .filter(other -> other.index() <= step.index() && isPart(other))
                .map(other -> " " + part(other))
                .collect(Collectors.joining());
    return command
        .plusSetup(List.of("place_tasks" + parts + " || exit"))
        .plusHelpers(nodes.placing());
  }

  /** The same, and after the lines that {@code send_command} needs. */
  Command reached(Command command) {
    return placed(command)
        .plusSetup(List.of("prepare_nodes " + (step.step().parallel() ? "wait" : "''")))
        .plusHelpers(nodes.sending());
  }

  void check() {
    Resources own = step.step().resources();
    OptionalInt jobNodes = ResourceMath.nodes(step.job().resources());
    if (nodes.tasks().isPresent() && isPart(step)) {
      long cpus = (long) nodes.tasks().getAsInt() * nodes.cpusPerTask();
      if (own.nodes().orElse(1) > jobNodes.orElse(nodes.tasks().getAsInt())) {
        exceeds("nodes", own.nodes().orElse(1), jobNodes.orElse(nodes.tasks().getAsInt()));
      } else if (cpus(step) > cpus && !step.job().resources().exclusive()) {
        exceeds("CPUs", cpus(step), cpus);
      }
    }
    checkNeighbours();
    if (own.memory().isPresent() || own.timeLimit().isPresent() || own.disk().isPresent()) {
      warn(
          "the step gets its tasks and their nodes, but only srun holds it to a memory, disk or"
              + " time of its own",
          "remove these, or wrap the program in timeout");
    }
    if (Bindings.cpus(step).isPresent() && !step.job().resources().exclusive()) {
      step.report()
          .note(
              CoreCode.NOT_ENFORCED,
              step.field("bind.cpu"),
              "the step is bound to the first CPUs that it finds, so it may share them with other"
                  + " jobs on its nodes",
              "unless the site confines each job to its CPUs, ask for \"exclusive\" or use \"cpu:"
                  + " none\"");
    }
  }

  private void checkNeighbours() {
    if (!step.step().parallel() || nodes.tasks().isEmpty() || step.job().resources().exclusive()) {
      return;
    }
    long cpus = (long) nodes.tasks().getAsInt() * nodes.cpusPerTask();
    long before =
        step.parallelGroup().stream()
            .filter(other -> other.index() < step.index() && isLaunched(other))
            .mapToLong(StepPlacement::cpus)
            .sum();
    if (before > 0 && before + cpus(step) > cpus) {
      warn(
          "with the steps beside it, it needs "
              + (before + cpus(step))
              + " CPUs of the job's "
              + cpus
              + ", so they share CPUs or wait for each other",
          "give each of the steps its own \"tasks\"");
    }
  }

  private void exceeds(String what, long asked, long given) {
    step.report()
        .error(
            CoreCode.CONFLICT,
            step.field("resources"),
            "the step asks for " + asked + " " + what + ", and the job has " + given,
            "ask for less here, or for more in the job's resources");
  }

  private void warn(String message, String remedy) {
    step.report().warning(CoreCode.NOT_ENFORCED, step.field("resources"), message, remedy);
  }

  private static long cpus(StepContext step) {
    return (long) step.tasks().orElse(1) * Bindings.cpusPerTask(step);
  }

  /** A step without a launcher counts as one task. */
  private static String part(StepContext step) {
    Resources own = step.step().resources();
    if (!isLaunched(step)) {
      return "1:" + Bindings.cpusPerTask(step) + ":0:0";
    }
    return step.tasks().orElse(0)
        + ":"
        + Bindings.cpusPerTask(step)
        + ":"
        + own.nodes().orElse(0)
        + ":"
        + own.tasksPerNode().orElse(0);
  }

  private static boolean isPart(StepContext step) {
    Resources own = step.step().resources();
    return own.tasks().isPresent()
        || own.nodes().isPresent()
        || own.tasksPerNode().isPresent()
        || own.cpusPerTask().isPresent();
  }

  private static boolean isLaunched(StepContext step) {
    Launcher asked = step.step().launcher();
    return asked == Launcher.AUTO ? step.runningMpi().isPresent() : asked != Launcher.NONE;
  }
}
