package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.ranks.Rendezvous;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.spi.GpuVariables;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * The nodes of one job under a scheduler that has a {@link NodeList}, for its {@link
 * ListedPlatform}.
 *
 * @param hidesTaskCount whether a native option decides the job's nodes and slots
 */
public record ListedNodes(NodeList list, JobSpec job, boolean hidesTaskCount) {
  private static final String VISIBLE_GPUS = "CUDA_VISIBLE_DEVICES";

  public Launch launch(StepContext step) {
    Launcher asked = step.step().launcher();
    if (asked == Launcher.SRUN) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              step.field("launcher"),
              "srun is Slurm's, and does not work under this scheduler",
              step.runningMpi().isPresent()
                  ? "leave the launcher out, and the MPI's own starts the ranks"
                  : "give the step \"mpi\": its mpirun starts any program on all tasks");
      return Launches.withoutScheduler(step);
    }
    if (asked == Launcher.NONE || (asked == Launcher.AUTO && step.runningMpi().isEmpty())) {
      return Launches.direct(step);
    }
    StepPlacement placement = new StepPlacement(this, step);
    placement.check();
    if (maySpan()) {
      Rendezvous.check(step);
    }
    return asked == Launcher.TORCHRUN
        ? ListedTorchrun.launch(this, placement)
        : ListedMpirun.launch(this, placement);
  }

  public Optional<Allocation> allocation() {
    ShellFunction finder = NodeCode.FIND_GPUS.withLines("GRANTED_GPUS", list.grantedGpus());
    GpuVariables gpus =
        new GpuVariables("JOBWRIGHT_GPUS_TOLD", VISIBLE_GPUS, VISIBLE_GPUS, Optional.of(finder));
    return Optional.of(new Allocation(list.prefixes(), gpus, list.launcherHints()));
  }

  public JobExtent extent() {
    JobExtent asked = JobExtent.onOneMachine(job.resources());
    return new JobExtent(
        maySpan() ? list.count() : asked.nodes(),
        tasks().isPresent() ? asked.tasks() : tasksThatFit(),
        asked.cpusPerTask(),
        asked.firstNode(),
        Optional.of(list.serial()),
        false);
  }

  public Optional<ShellFunction> nodePosition() {
    return maySpan() ? Optional.of(NodeCode.NODE_POSITION) : Optional.empty();
  }

  public Optional<EachNode> eachNode() {
    if (!maySpan()) {
      return Optional.empty();
    }
    EachNode.Group all =
        new EachNode.Group(Shell.BASH.word(list.count()), NodeCode.ON_EACH_NODE.name());
    return Optional.of(
        new EachNode(
            // A keeper may hold its node's only slot, so it starts the steps' commands there.
            List.of(
                "prepare_keepers" + (list.has(NodeList.Trait.TASKS_TAKE_SLOTS) ? " guests" : "")),
            List.of(all),
            Copies.plusAll(List.of(NodeCode.ON_EACH_NODE, NodeCode.ON_NODE), sending())));
  }

  public NodeShare nodeShare() {
    ShellFunction most =
        sized(NodeCode.MOST_TASKS).withLines("LIST_NODES", list.list().definition());
    return new NodeShare(Optional.empty(), Optional.of(most));
  }

  /** Whether the job may have more than one node. */
  boolean maySpan() {
    return hidesTaskCount || ResourceMath.nodes(job.resources()).orElse(2) > 1;
  }

  /** The job's tasks, if they are known before it runs. */
  OptionalInt tasks() {
    return hidesTaskCount ? OptionalInt.empty() : ResourceMath.tasks(job.resources());
  }

  int cpusPerTask() {
    return job.resources().cpusPerTask().orElse(1);
  }

  /** The functions behind {@code place_tasks}. */
  List<ShellFunction> placing() {
    return List.of(
        sized(NodeCode.PLACE_TASKS).with("TASK_CPUS", Integer.toString(cpusPerTask())),
        list.list());
  }

  /** The functions behind {@code prepare_nodes} and {@code send_command}. */
  List<ShellFunction> sending() {
    String patterns =
        list.prefixes().stream().map(prefix -> prefix + "*").collect(Collectors.joining(" | "));
    ShellFunction send =
        NodeCode.SEND_COMMAND
            .with("SUBMIT_DIRECTORY", "${" + list.submitDirectory() + "-}")
            .with("SCHEDULER_VARIABLES", patterns);
    return List.of(send, list.start(), list.list());
  }

  private ShellFunction sized(ShellFunction function) {
    return function
        .with("JOB_TASKS", Integer.toString(tasks().orElse(0)))
        .with("TASK_SLOTS", Integer.toString(slotsPerTask()));
  }

  private int slotsPerTask() {
    return list.has(NodeList.Trait.SLOTS_ARE_CPUS) ? cpusPerTask() : 1;
  }

  private Word tasksThatFit() {
    int unit = slotsPerTask();
    String slots = list.slots();
    return Words.shell(
        "$(("
            + (unit == 1 ? slots : slots + " < " + unit + " ? 1 : " + slots + " / " + unit)
            + "))");
  }
}
