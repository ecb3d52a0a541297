package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.launch.TorchrunShape;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeGroup;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/** One of torchrun's agents on each of a step's listed nodes. */
final class ListedTorchrun {
  private static final String NODE_TASKS = "JOBWRIGHT_NODE_TASKS";

  private ListedTorchrun() {}

  static Launch launch(ListedNodes nodes, StepPlacement placement) {
    StepContext step = placement.step();
    if (!nodes.maySpan()) {
      return Launches.withoutScheduler(step);
    }
    Resources part = TorchrunShape.resources(step, step.job().resources());
    NodeGroup.Meeting meeting =
        new NodeGroup.Meeting(
            Word.env("node_count"),
            Word.env("JOBWRIGHT_NODE_POSITION"),
            Word.env("own_node"),
            Word.env("first_node"),
            Word.env("peer_node"),
            Word.env("JOBWRIGHT_STEP_PORT"),
            task ->
                task.plusTaskSetup(List.of(NodeCode.FIND_PEERS.name()))
                    .plusHelpers(List.of(NodeCode.FIND_PEERS)));
    NodeGroup group =
        new NodeGroup(
            part, timesTasks(Bindings.cpusPerTask(step)), workers(part), Optional.of(meeting));
    return new Launch(
            Launcher.TORCHRUN,
            Optional.empty(),
            agent ->
                placement
                    .reached(Tasks.forLauncher(agent, step))
                    .plusSetup(List.of(preparation(nodes, step)))
                    .runBy(NodeCode.ON_NODES)
                    .plusHelpers(List.of(NodeCode.ON_NODE)))
        .on(group);
  }

  /** The scheduler may have placed the tasks unevenly, or on fewer nodes. */
  private static Optional<Word> workers(Resources part) {
    Optional<GpuRequest> gpus = part.gpus();
    return gpus.isEmpty() || gpus.get().scope() == GpuRequest.Scope.TASK
        ? Optional.of(timesTasks(gpus.map(GpuRequest::count).orElse(1)))
        : Optional.empty();
  }

  private static Word timesTasks(int factor) {
    return factor == 1
        ? Word.env(NODE_TASKS)
        : Words.shell("\"$((" + NODE_TASKS + " * " + factor + "))\"");
  }

  /** It lies below those of the job's own port, and those that the kernel hands out. */
  private static String port(ListedNodes nodes, StepContext step) {
    return "$((12000 + (" + nodes.list().serial() + " + " + step.index() * 1009 + ") % 7993))";
  }

  private static String preparation(ListedNodes nodes, StepContext step) {
    int saved = step.job().checkpoint().map(asked -> asked.continueOn().orElse(0)).orElse(0);
    return "prepare_agents "
        + port(nodes, step)
        + " "
        + step.platform().forwardedSignal().orElse("''")
        + " "
        + saved;
  }
}
