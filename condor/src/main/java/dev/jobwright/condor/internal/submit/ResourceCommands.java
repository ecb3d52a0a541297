package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.site.GpuMatch;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a job asks of a slot, and of the machine that has it. */
final class ResourceCommands {
  private final SubmitContext context;
  private final Resources resources;
  private final CommandList commands;
  private final Report report;

  ResourceCommands(SubmitContext context) {
    this.context = context;
    this.resources = context.job().resources();
    this.commands = context.commands();
    this.report = context.report();
  }

  void add() {
    int nodes = addNodes();
    long tasks = resources.tasks().orElse(ResourceMath.tasks(resources).orElse(0));
    long tasksOnNode = tasks == 0 ? resources.tasksPerNode().orElse(1) : (tasks - 1) / nodes + 1;
    long cpus = tasksOnNode * resources.cpusPerTask().orElse(1);
    if (cpus > 1 || resources.cpusPerTask().isPresent()) {
      commands.add("resources.cpusPerTask", "request_cpus", cpus);
    }
    long gpus = resources.gpus().map(gpu -> gpusOnNode(gpu, nodes, tasksOnNode)).orElse(0L);
    resources.memory().ifPresent(memory -> addMemory(memory, cpus, gpus));
    resources
        .disk()
        .ifPresent(disk -> commands.add("resources.disk", "request_disk", size(disk, 1)));
    if (resources.gpus().isPresent()) {
      commands.add("gpus", "request_gpus", gpus);
      // Not in requirements: a machine advertises only the properties that all its GPUs share.
      new GpuMatch(resources.gpus().get(), context.site(), report)
          .properties("")
          .ifPresent(clauses -> commands.addExpression("gpus", "require_gpus", clauses));
    }
    Stream.of(context.pool().requirements(), context.options().requirements())
        .flatMap(Optional::stream)
        .reduce(ClassAdExpr::and)
        .ifPresent(all -> commands.addExpression("condor.requirements", "requirements", all));
    context.options().rank().ifPresent(rank -> commands.addExpression("condor.rank", "rank", rank));
    if (resources.exclusive()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "resources.exclusive",
          "HTCondor has no way to keep other jobs off a node",
          "ask for all of a node's CPUs, or set the attribute that your pool has for this");
    }
  }

  /** The number of slots that the job gets. */
  private int addNodes() {
    int nodes = resources.nodes().orElse(ResourceMath.nodes(resources).orElse(1));
    boolean parallel = context.natives().has("universe", "parallel");
    if (parallel && (nodes > 1 || !context.natives().hasAny("machine_count"))) {
      commands.add("resources.nodes", "machine_count", nodes);
    } else if (nodes > 1) {
      report.error(
          CoreCode.UNSUPPORTED,
          resources.nodes().isPresent() ? "resources.nodes" : "resources.tasksPerNode",
          "the job needs " + nodes + " nodes, and outside the parallel universe HTCondor gives one",
          "ask for one node, or add the native command \"universe: parallel\", which starts the"
              + " whole job on each");
    }
    if (resources.maxNodes().isPresent()) {
      report.note(
          CoreCode.NOT_ENFORCED,
          "resources.nodes",
          "HTCondor takes no range of nodes, so the job asks for " + nodes,
          "give one number, if the job needs more");
    }
    List<Step> steps = context.job().steps();
    for (int i = 0; i < steps.size(); i++) {
      boolean srun = steps.get(i).launcher() == Launcher.SRUN;
      if (srun || (parallel && nodes > 1 && ExecutableCommands.isLaunched(steps.get(i)))) {
        report.error(
            CoreCode.UNSUPPORTED,
            Jobs.stepField(i) + "launcher",
            srun
                ? "srun is Slurm's, and does not work in an HTCondor slot"
                : "in the parallel universe each node would start all the ranks again",
            srun
                ? "leave the launcher out, or use mpirun"
                : "use one node, or call your pool's MPI script with \"launcher: none\"");
      }
    }
    return nodes;
  }

  private long gpusOnNode(GpuRequest gpus, int nodes, long tasksOnNode) {
    if (gpus.scope() == GpuRequest.Scope.JOB && gpus.count() % nodes != 0) {
      report.error(
          CoreCode.CONFLICT,
          "gpus.count",
          gpus.count() + " GPUs cannot be shared evenly among " + nodes + " nodes",
          "count them per node");
    }
    return switch (gpus.scope()) {
      case NODE -> gpus.count();
      case TASK -> gpus.count() * tasksOnNode;
      case JOB -> Math.max(1, gpus.count() / nodes);
    };
  }

  private void addMemory(MemoryRequest memory, long cpus, long gpus) {
    long units =
        switch (memory.scope()) {
          case NODE -> 1;
          case CPU -> cpus;
          case GPU -> gpus;
        };
    if (memory.amount().isEmpty()) {
      report.error(
          CoreCode.UNSUPPORTED,
          "resources.memory",
          "HTCondor cannot ask for all of a node's memory",
          "give an amount");
    } else if (units == 0) {
      report.error(
          CoreCode.CONFLICT,
          "resources.memoryPerGpu",
          "memory is counted for each GPU, but the job has none",
          "ask for GPUs, or for plain memory");
    } else {
      commands.add("resources.memory", "request_memory", size(memory.amount().get(), units));
    }
  }

  /** Always with a unit: a bare number is megabytes for memory, but kilobytes for disk. */
  private static String size(Memory each, long units) {
    BigInteger kibibytes =
        BigInteger.valueOf((each.bytes() - 1) / 1024 + 1).multiply(BigInteger.valueOf(units));
    int unit = Math.min(2, kibibytes.getLowestSetBit() / 10);
    return kibibytes.shiftRight(10 * unit) + List.of("KB", "MB", "GB").get(unit);
  }
}
