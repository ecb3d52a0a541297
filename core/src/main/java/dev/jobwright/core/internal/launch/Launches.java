package dev.jobwright.core.internal.launch;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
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
    Launch launch =
        isInContainer(step) ? withoutScheduler(step) : step.rendering().platform().launch(step);
    if (launch.launcher() == Launcher.NONE && !step.step().launcherOptions().isEmpty()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcherOptions"),
              "the step has no launcher to take these options",
              "set \"launcher\" to srun or mpirun");
    }
    MpiSteps.check(step, launch);
    TaskVariables.check(step, launch);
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

  /** Whether the step's launcher runs inside its container. */
  public static boolean isInContainer(StepContext step) {
    return step.container()
        .filter(container -> container.scope() != ContainerSpec.Scope.RANK)
        .isPresent();
  }

  /** The launcher of a step where no scheduler starts tasks. */
  public static Launch withoutScheduler(StepContext step) {
    return switch (step.step().launcher()) {
      case AUTO -> step.runningMpi().isPresent() ? mpirun(step) : direct(step);
      case MPIRUN -> mpirun(step);
      case SRUN -> srun(step);
      case NONE -> direct(step);
    };
  }

  /** No launcher. */
  public static Launch direct(StepContext step) {
    if (step.hasOwnResources()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("resources"),
              "only srun holds a step to a part of the allocation, and this step runs without it",
              "start the step with srun on Slurm, or remove its resources");
    }
    return Launch.DIRECT;
  }

  /** The MPI's own launcher, where no scheduler tells it how many ranks may run. */
  public static Launch mpirun(StepContext step) {
    return step.runningMpi().isPresent()
        ? new Mpirun(step, false).launch()
        : counted(step, Launcher.MPIRUN, Optional.empty());
  }

  /** The launcher of an MPI step's MPI, within an allocation that it reads for itself. */
  public static Launch mpirunInAllocation(StepContext step) {
    return new Mpirun(step, true).launch();
  }

  /** For a script that is run within an allocation that its user already holds. */
  private static Launch srun(StepContext step) {
    return counted(
        step,
        Launcher.SRUN,
        step.runningMpi().isPresent() ? MpiSteps.plugin(step, List.of()) : step.step().pmi());
  }

  private static Launch counted(StepContext step, Launcher launcher, Optional<String> pmi) {
    List<Word> words = new ArrayList<>(Words.texts(Spelling.of(launcher.name())));
    step.tasks().ifPresent(tasks -> words.addAll(Words.texts("-n", Integer.toString(tasks))));
    pmi.ifPresent(
        plugin -> words.add(Word.text("--mpi=" + step.report().text(step.field("pmi"), plugin))));
    words.addAll(step.launcherOptions());
    return new Launch(launcher, pmi, inner -> inner.startedBy(words, step));
  }
}
