package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Binding;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/** Binds a step that has no launcher, and reports a binding that would not hold under any. */
public final class Bindings {
  private Bindings() {}

  /** The CPUs that the step is tied to; empty if that is left open or turned off. */
  public static Optional<Binding.Cpu> cpus(StepContext step) {
    return step.step().binding().cpu().filter(cpu -> cpu != Binding.Cpu.NONE);
  }

  /** The command on its CPUs, if no launcher puts it there. A container inherits them. */
  public static Command withoutLauncher(Command command, StepContext step, Launch launch) {
    if (launch.launcher() != Launcher.NONE
        || cpus(step).isEmpty()
        || Engines.isLauncherPlugin(step)) {
      return command;
    }
    ShellFunction pick = LaunchTemplates.PICK_CPUS;
    String call =
        pick.call(
            Words.texts(Spelling.of(cpus(step).get().name()), Integer.toString(cpusPerTask(step))));
    return command
        .wrappedIn(
            List.of(Word.text("taskset"), Word.text("-c"), Words.shell("\"$(" + call + ")\"")))
        .plusHelpers(List.of(pick));
  }

  public static int cpusPerTask(StepContext step) {
    return step.step()
        .resources()
        .cpusPerTask()
        .orElse(step.job().resources().cpusPerTask().orElse(1));
  }

  public static void check(StepContext step, Launch launch) {
    if (TorchrunLayer.isUsedBy(step)) {
      TorchrunChecks.checkBinding(step);
      return;
    }
    if (step.step().binding().gpu().equals(Optional.of(Binding.Gpu.CLOSEST))) {
      checkClosestGpus(step, launch);
    }
    if (cpus(step).isEmpty()) {
      return;
    }
    if (isUnderDaemon(step, launch)) {
      warn(
          step,
          "cpu",
          "Docker's daemon starts the container, which does not inherit the task's CPUs",
          "use podman or apptainer, or give the container the option --cpuset-cpus");
    } else if (launch.launcher() == Launcher.MPIRUN && step.runningMpi().isEmpty()) {
      warn(
          step,
          "cpu",
          "each mpirun has its own options for binding, and the step names no MPI",
          "add \"mpi\"");
    } else if (!launch.usesScheduler()) {
      checkNeighbours(step);
    }
  }

  private static void checkClosestGpus(StepContext step, Launch launch) {
    if (step.step().resources().gpus().isEmpty()
        && step.platform().gpusOfTasks(step).isEmpty()
        && step.job().extensions().isEmpty()) {
      warn(step, "gpu", "the job asks for no GPUs", "add \"gpus\", or remove this");
    } else if (!launch.usesScheduler()) {
      warn(
          step,
          "gpu",
          "only srun binds GPUs, so each task sees all that the job has on its node",
          Launches.ifSrun(step, "start the step with srun on Slurm, or ")
              + "have the program choose by ${task.localRank}");
    }
  }

  /** Without a scheduler to hand them out, each binding begins at the first CPU. */
  private static void checkNeighbours(StepContext step) {
    String message =
        "the step is bound to the first CPUs that it finds, so it may share them with ";
    if (step.parallelGroup().stream().filter(other -> cpus(other).isPresent()).count() > 1) {
      warn(
          step,
          "cpu",
          message + "the steps beside it",
          Launches.ifSrun(step, "start the steps with srun on Slurm, or ") + "do not bind them");
    } else if (step.platform().allocation().isEmpty() && Jobs.array(step.job()).isPresent()) {
      warn(
          step,
          "cpu",
          message + "the array's other tasks on its machine",
          "unless each task is confined to its own CPUs, use \"cpu: none\"");
    } else if (step.platform().allocation().isEmpty()) {
      step.report()
          .note(
              CoreCode.NOT_ENFORCED,
              step.field("bind.cpu"),
              message + "other jobs on its machine",
              "unless the job has its machine or its CPUs to itself, use \"cpu: none\"");
    }
  }

  /** A launcher inside the container binds its ranks there. */
  private static boolean isUnderDaemon(StepContext step, Launch launch) {
    if (step.container().isEmpty()
        || step.platform().providesContainer()
        || (launch.launcher() != Launcher.NONE && step.launchesInContainer())) {
      return false;
    }
    ContainerSpec.Engine engine = Engines.of(step.container().get(), step.site());
    return Engines.provider(engine).filter(provider -> provider.usesDaemon(engine)).isPresent();
  }

  static void warn(StepContext step, String key, String message, String remedy) {
    step.report().warning(CoreCode.NOT_ENFORCED, step.field("bind." + key), message, remedy);
  }
}
