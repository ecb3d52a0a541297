package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.launch.Mpirun;
import dev.jobwright.core.internal.launch.MpirunBinding;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * An MPI's own launcher on listed nodes. It learns of them through variables, so these also reach
 * one that Wi4MPI or a wrapper calls, and one of an MPI that the step does not name.
 */
final class ListedMpirun {
  private ListedMpirun() {}

  static Launch launch(ListedNodes nodes, StepPlacement placement) {
    StepContext step = placement.step();
    if (step.runningMpi().isEmpty()) {
      Launch launch = Launches.withoutScheduler(step);
      return nodes.maySpan()
          ? directed(launch, placement, NodeCode.OPEN_MPI, NodeCode.HYDRA)
          : launch;
    }
    Mpi.Implementation mpi = MpiSteps.launcher(step).implementation();
    if (mpi == Mpi.Implementation.CRAY_MPICH) {
      return Pals.launch(nodes, placement);
    }
    List<Word> options = mpi == Mpi.Implementation.OPEN_MPI ? unbound(step) : List.of();
    if (!nodes.maySpan()) {
      return new Mpirun(step, false, Optional.of(options)).launch();
    }
    return switch (mpi) {
      case OPEN_MPI -> directed(mpirun(step, options), placement, NodeCode.OPEN_MPI);
      case INTEL_MPI -> directed(mpirun(step, ofIntel(step)), placement, NodeCode.HYDRA);
      case MPC -> onFirstNode(step);
      default -> directed(mpirun(step, options), placement, NodeCode.HYDRA);
    };
  }

  private static Launch mpirun(StepContext step, List<Word> options) {
    return new Mpirun(step, true, Optional.of(options)).launch();
  }

  private static Launch directed(Launch launch, StepPlacement placement, ShellFunction... mpis) {
    List<ShellFunction> functions = Copies.plusAll(List.of(NodeCode.REACH_NODES), List.of(mpis));
    List<String> calls = functions.stream().map(function -> function.name() + " || exit").toList();
    return launch.and(mpirun -> placement.reached(mpirun).plusSetup(calls).plusHelpers(functions));
  }

  /** Open MPI would bind to the first cores, which other jobs and steps may have taken too. */
  private static List<Word> unbound(StepContext step) {
    boolean alone = step.job().resources().exclusive() && !step.step().parallel();
    boolean decided =
        step.step().binding().cpu().isPresent()
            || Bindings.cpusPerTask(step) > 1
            || Mpirun.isGiven(step, MpirunBinding.RIVALS);
    return alone || decided ? List.of() : Words.texts("--bind-to", "none");
  }

  /** Only a machine file gives Intel's launcher a count for each node. */
  private static List<Word> ofIntel(StepContext step) {
    List<Word> options = Words.texts("-genvnone");
    return Mpirun.namesHosts(step) || Mpirun.isGiven(step, Mpirun.PLACEMENT)
        ? options
        : Copies.plusAll(
            options, List.of(Word.text("-machinefile"), Word.env("I_MPI_HYDRA_HOST_FILE")));
  }

  private static Launch onFirstNode(StepContext step) {
    step.report()
        .warning(
            CoreCode.NOT_ENFORCED,
            MpiSteps.field(step),
            "Jobwright cannot tell mpcrun of the job's nodes, so all ranks may run on the first",
            "ask for \"nodes: 1\", or place the ranks through \"launcherOptions\"");
    return new Mpirun(step, false).launch();
  }
}
