package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses a step's launcher, as far as that does not depend on the scheduler. */
public final class Launches {
  private Launches() {}

  /** The launcher of a step. One that runs inside a container cannot be the scheduler's. */
  public static Launch choose(StepContext step) {
    if (TorchrunLayer.isUsedBy(step)) {
      Launch agents = step.platform().launch(step);
      TorchrunChecks.check(step, agents);
      return agents;
    }
    TorchrunChecks.checkUnused(step);
    Launch launch =
        step.launchesInContainer() ? withoutScheduler(step) : step.platform().launch(step);
    if (launch.launcher() == Launcher.NONE && !step.step().launcherOptions().isEmpty()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcherOptions"),
              "the step has no launcher to take these options",
              "set \"launcher\" to " + ifSrun(step, "srun or ") + "mpirun");
    }
    MpiSteps.check(step, launch);
    TaskVariables.check(step, launch);
    SharedGpus.check(step, launch);
    if (launch.launcher() != Launcher.NONE && step.hasUnknownShare()) {
      step.report()
          .warning(
              CoreCode.UNUSED_TASKS,
              step.field("resources"),
              "the step's share of the job's tasks is not known, so it gets one on each node",
              "give the step \"tasks\" or \"tasksPerNode\"");
    }
    return launch;
  }

  /** The launcher of a step where no scheduler starts tasks. */
  public static Launch withoutScheduler(StepContext step) {
    Launcher asked = step.step().launcher();
    if (TorchrunLayer.isUsedBy(step)) {
      return new Launch(asked, Optional.empty(), inner -> inner)
          .on(TorchrunShape.thisMachine(step));
    }
    Launcher chosen =
        asked == Launcher.AUTO && step.runningMpi().isPresent() ? Launcher.MPIRUN : asked;
    return Services.launcher(chosen)
        .map(provider -> provider.launch(step))
        .orElseGet(() -> direct(step));
  }

  /** The part of a remedy that names srun; empty where that is refused. */
  public static String ifSrun(StepContext step, String advice) {
    return step.platform().refusesSrun() ? "" : advice;
  }

  /** No launcher. */
  public static Launch direct(StepContext step) {
    if (step.hasOwnResources()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("resources"),
              "only srun holds a step to a part of the allocation, and this step runs without it",
              ifSrun(step, "start the step with srun on Slurm, or ") + "remove its resources");
    }
    return Launch.DIRECT;
  }

  /** The launcher of an MPI step's MPI, within an allocation that it reads for itself. */
  public static Launch mpirunInAllocation(StepContext step) {
    return new Mpirun(step, true).launch();
  }

  /**
   * A launcher that is called by its plain name, with {@code -n} if the number of tasks is known.
   */
  static Launch withTaskCount(
      StepContext step, Launcher launcher, Optional<String> pmi, List<String> options) {
    List<Word> words = new ArrayList<>(Words.texts(Spelling.of(launcher.name())));
    step.tasks().ifPresent(tasks -> words.addAll(Words.texts("-n", Integer.toString(tasks))));
    words.addAll(Words.texts(options));
    words.addAll(step.launcherOptions());
    return new Launch(launcher, pmi, inner -> Tasks.forLauncher(inner, step).prefixed(words));
  }
}
