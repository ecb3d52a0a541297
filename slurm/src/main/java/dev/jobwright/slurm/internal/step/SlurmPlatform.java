package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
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
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.request.Requeues;
import java.util.List;
import java.util.Optional;

/** What the shell body needs to know about Slurm. */
public record SlurmPlatform(Request request) implements Platform {
  private static final class Fixed {
    static final ShellFunction SIGNALS_ALL_PROCESSES =
        ShellFunction.load(
            ResourceFiles.of(file -> SlurmPlatform.class.getResourceAsStream(file)),
            "signals_all_processes");
    static final NodeShare NODE_SHARE = new NodeShare(load("job_memory"), load("most_tasks"));

    private static Optional<ShellFunction> load(String name) {
      return Optional.of(
          ShellFunction.load(
              ResourceFiles.of(file -> SlurmPlatform.class.getResourceAsStream(file)), name));
    }
  }

  private static final Optional<Allocation> ALLOCATION =
      Optional.of(
          new Allocation(
              List.of("SLURM_", "SLURMD_"),
              new GpuVariables("SLURM_JOB_ID", "SLURM_JOB_GPUS", "SLURM_STEP_GPUS"),
              List.of(
                  "SLURM_JOBID",
                  "SLURM_NODELIST",
                  "SLURM_JOB_NODELIST",
                  "HYDRA_BOOTSTRAP",
                  "HYDRA_LAUNCHER_EXTRA_ARGS",
                  "I_MPI_HYDRA_BOOTSTRAP",
                  "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS")));

  @Override
  public Optional<Allocation> allocation() {
    return ALLOCATION;
  }

  @Override
  public Optional<String> signalTasks(String signal) {
    // The id of an array's last task would name all its tasks.
    String job =
        request.options().find("array").isPresent()
            ? "${JOBWRIGHT_SLURM_TASK:-${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID}"
            : "$SLURM_JOB_ID";
    return Optional.of("scancel --signal=" + signal + " \"" + job + "\"");
  }

  @Override
  public Optional<ShellFunction> signalsAllProcesses() {
    return Optional.of(Fixed.SIGNALS_ALL_PROCESSES);
  }

  @Override
  public String variable(WordPart.Kind kind) {
    return switch (kind) {
      case ARRAY_ID -> "SLURM_ARRAY_JOB_ID";
      case ARRAY_INDEX -> "SLURM_ARRAY_TASK_ID";
      case NODE_NAME -> "SLURMD_NODENAME";
      default -> "SLURM_JOB_ID";
    };
  }

  @Override
  public JobExtent extent(JobSpec job) {
    return SlurmExtent.of(request);
  }

  @Override
  public Optional<Word> cpusOfTasks(StepContext step) {
    return SlurmExtent.cpusOfTasks(step, request);
  }

  @Override
  public Optional<ShellFunction> nodePosition() {
    return ResourceMath.nodes(request.job().resources()).orElse(2) == 1 && !hidesTaskCount()
        ? Optional.empty()
        : Optional.of(SlurmExtent.NODE_POSITION);
  }

  @Override
  public Launch launch(StepContext step) {
    Launch launch = choose(step);
    if (launch.launcher() != Launcher.NONE && maySpanNodes(step)) {
      Rendezvous.check(step);
      NodeLocalPaths.checkTasks(step);
    }
    return launch;
  }

  private boolean maySpanNodes(StepContext step) {
    List<Request.Component> components = Srun.components(step, request);
    Resources whole = components.get(0).resources();
    Resources part = step.hasOwnResources() ? StepShape.of(step, whole) : whole;
    return components.size() > 1
        || (ResourceMath.nodes(part).orElse(2) > 1 && ResourceMath.nodes(whole).orElse(2) > 1);
  }

  private Launch choose(StepContext step) {
    boolean placed = step.step().extension(SlurmStep.class).isPresent();
    Launcher asked = step.step().launcher();
    if (placed && asked != Launcher.AUTO && asked != Launcher.SRUN && asked != Launcher.TORCHRUN) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcher"),
              "only srun starts a step on chosen components",
              "remove the launcher");
    }
    if (step.runningMpi().isPresent() && asked != Launcher.TORCHRUN) {
      return MpiLaunch.choose(step, request);
    }
    return switch (asked) {
      case AUTO ->
          placed || step.hasOwnResources()
              ? Srun.launch(step, request, step.step().pmi())
              : Launches.direct(step);
      case SRUN -> Srun.launch(step, request, step.step().pmi());
      case MPIRUN -> Launches.withoutScheduler(step);
      case TORCHRUN -> TorchrunAgents.launch(step, request);
      case NONE -> Launches.direct(step);
    };
  }

  @Override
  public boolean hidesTaskCount() {
    if (request.job().resources().tasks().isPresent()) {
      return false;
    }
    for (NativeOption option : SlurmExtensions.options(request.job()).options()) {
      String name =
          OptionTable.find(option.name(), AllocationCommand.SBATCH)
              .map(OptionTable.Entry::name)
              .orElse("");
      if (name.equals("nodes") || name.startsWith("ntasks")) {
        return true;
      }
    }
    return false;
  }

  /** If the components ask for different GPUs, each node detects its own vendor. */
  @Override
  public Optional<GpuRequest> gpusOfTasks(StepContext step) {
    List<Optional<GpuRequest>> requests =
        Srun.components(step, request).stream()
            .map(component -> component.resources().gpus())
            .distinct()
            .toList();
    return requests.size() == 1 ? requests.get(0) : Optional.of(GpuRequest.perNode(1));
  }

  @Override
  public List<Resources> resourcesOfTasks(StepContext step) {
    return Srun.components(step, request).stream().map(Request.Component::resources).toList();
  }

  @Override
  public NodeShare nodeShare() {
    return Fixed.NODE_SHARE;
  }

  @Override
  public Optional<EachNode> eachNode() {
    return NodeTasks.of(request);
  }

  @Override
  public boolean isInteractive() {
    return request.tool() != AllocationCommand.SBATCH;
  }

  @Override
  public boolean endsWithScript() {
    return !isInteractive();
  }

  @Override
  public Optional<String> forwardedSignal() {
    return isInteractive()
        ? Optional.empty()
        : request
            .job()
            .checkpoint()
            .map(checkpoint -> checkpoint.signal().name())
            .or(this::ownSignal);
  }

  private Optional<String> ownSignal() {
    return SlurmExtensions.options(request.job()).signal().map(signal -> signal.name().name());
  }

  @Override
  public Optional<Restarts> restarts() {
    return isInteractive() ? Optional.empty() : Optional.of(Requeues.restarts(request.job()));
  }

  @Override
  public List<String> afterSetup() {
    return InnerSrun.exports(request);
  }

  public boolean limitsExport() {
    return request
        .options()
        .value("export")
        .filter(policy -> !policy.equalsIgnoreCase("ALL"))
        .isPresent();
  }
}
