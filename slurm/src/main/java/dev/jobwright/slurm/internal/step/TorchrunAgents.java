package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Binding;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.launch.TorchrunShape;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeGroup;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One task on each node, with all that the step has there: torchrun's agents. */
final class TorchrunAgents {
  private static final class Fixed {
    static final ShellFunction FIND_PEERS =
        ShellFunction.load(
            ResourceFiles.of(file -> TorchrunAgents.class.getResourceAsStream(file)), "find_peers");
  }

  private TorchrunAgents() {}

  static Launch launch(StepContext step, Request request) {
    check(step, request);
    // A binding is meant for the workers, and would keep their agent to one task's share.
    StepContext agents = step.with(step.step().toBuilder().bind(Binding.unspecified()).build());
    return Srun.launch(agents, request, Optional.empty()).on(group(step, request));
  }

  private static void check(StepContext step, Request request) {
    if (Srun.components(step, request).size() > 1) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcher"),
              "torchrun needs nodes that are alike, and the step spans several components",
              "choose one with the step's slurm.components");
    } else if (StepShape.isPart(step)
        && !isEven(resources(step, Srun.components(step, request).get(0)))) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("resources"),
              "torchrun needs the same share on each node, and these resources do not give one",
              "give the step \"nodes\", and count its tasks and GPUs per node");
    }
  }

  private static boolean isEven(Resources part) {
    return ResourceMath.nodes(part).isPresent()
        && TorchrunShape.tasksPerNode(part).isPresent()
        && ResourceMath.gpus(part, GpuRequest.Scope.NODE).isPresent();
  }

  /** The options of srun for a step on all of a component. */
  static List<Word> onWholeAllocation(StepContext step, Request request) {
    Request.Component component = Srun.components(step, request).get(0);
    OptionalInt known = nodes(step, component);
    String suffix =
        request.components().size() > 1
            ? "_HET_GROUP_" + request.components().indexOf(component)
            : "";
    Word count = known.isPresent() ? number(known) : Word.env("SLURM_JOB_NUM_NODES" + suffix);
    List<Word> words = new ArrayList<>();
    words.add(Word.text("--nodes=").append(count));
    words.add(Word.text("--ntasks=").append(count));
    words.addAll(Words.texts("--ntasks-per-node=1", "--cpu-bind=none"));
    // The step would inherit this, and each agent get the GPUs of one task.
    Optional<String> perTask = component.options().value("gpus-per-task");
    if (perTask.isPresent()) {
      String each = perTask.get().replaceAll(".*\\D", "");
      words.add(Words.shell("--gpus=$((SLURM_NTASKS" + suffix + " * " + each + "))"));
      // A step that names any generic resource gets no others.
      component.options().value("gres").ifPresent(gres -> words.add(Word.text("--gres=" + gres)));
    }
    return words;
  }

  /** The variables through which srun would give the task only the share of one of the job's. */
  static List<String> taskShares(Request.Component component) {
    List<String> names = new ArrayList<>();
    if (component.options().find("cpus-per-task").isPresent()) {
      names.addAll(List.of("SLURM_CPUS_PER_TASK", "SLURM_TRES_PER_TASK", "SRUN_CPUS_PER_TASK"));
    }
    if (component.options().find("gpus-per-task").isPresent()) {
      names.addAll(List.of("SLURM_GPUS_PER_TASK", "SLURM_TRES_BIND", "SLURM_TRES_PER_TASK"));
    }
    return names;
  }

  /** The resources of a step on a part of the allocation, with each node's tasks merged. */
  static Resources part(StepContext step, Resources whole) {
    Resources own = step.step().resources();
    if (!StepShape.isPart(step)) {
      return own;
    }
    Resources all = TorchrunShape.resources(step, whole);
    int nodes = ResourceMath.nodes(all).orElse(1);
    Resources.Builder merged = own.toBuilder().nodes(nodes).tasks(nodes).tasksPerNode(1);
    if (!StepShape.takesWholeNodes(own)) {
      merged.cpusPerTask(all.cpusPerTask().orElse(1) * TorchrunShape.tasksPerNode(all).orElse(1));
    }
    int gpus = ResourceMath.gpus(all, GpuRequest.Scope.NODE).orElse(1);
    all.gpus()
        .ifPresent(asked -> merged.gpus(asked.withScope(GpuRequest.Scope.NODE).withCount(gpus)));
    return merged.build();
  }

  private static NodeGroup group(StepContext step, Request request) {
    Request.Component component = Srun.components(step, request).get(0);
    return new NodeGroup(
        resources(step, component),
        Word.env("SLURM_CPUS_ON_NODE"),
        gpusAtRunTime(step, component),
        nodes(step, component).orElse(2) == 1
            ? Optional.empty()
            : Optional.of(
                new NodeGroup.Meeting(
                    Word.env("SLURM_STEP_NUM_NODES"),
                    Word.env("SLURM_NODEID"),
                    Word.env("own_node"),
                    Word.env("first_node"),
                    Word.env("peer_node"),
                    Word.env("step_port"),
                    // A task that starts in its container has no scontrol.
                    Engines.isLauncherPlugin(step) ? task -> task : TorchrunAgents::findingPeers)));
  }

  private static Command findingPeers(Command task) {
    return task.plusTaskSetup(List.of(Fixed.FIND_PEERS.call(List.of())))
        .plusHelpers(List.of(Fixed.FIND_PEERS));
  }

  /** Slurm may spread a job's GPUs unevenly, and a native option may ask for them. */
  private static Optional<Word> gpusAtRunTime(StepContext step, Request.Component component) {
    Resources all = resources(step, component);
    boolean spread =
        !StepShape.isPart(step)
            && nodes(step, component).orElse(2) > 1
            && all.gpus()
                .filter(
                    gpus ->
                        gpus.scope() == GpuRequest.Scope.JOB
                            || (gpus.scope() == GpuRequest.Scope.TASK && all.tasks().isPresent()))
                .isPresent();
    boolean asksNatively =
        all.gpus().isEmpty()
            && component.options().all().stream()
                .anyMatch(
                    option -> option.argument().matches("--gpus.*|--gres=(.*,)?gpu([:,].*)?"));
    return spread || asksNatively
        ? Optional.of(Words.shell("\"${SLURM_GPUS_ON_NODE:?give torchrun.workersPerNode}\""))
        : Optional.empty();
  }

  private static OptionalInt nodes(StepContext step, Request.Component component) {
    return StepShape.isPart(step) || StepFit.isSizeKnown(component)
        ? ResourceMath.nodes(resources(step, component))
        : OptionalInt.empty();
  }

  private static Resources resources(StepContext step, Request.Component component) {
    return TorchrunShape.resources(step, component.resources());
  }

  private static Word number(OptionalInt number) {
    return Word.text(Integer.toString(number.getAsInt()));
  }
}
