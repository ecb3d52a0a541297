package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Words;
import java.util.Optional;
import java.util.Set;

/**
 * Gets a checkpoint's signal through Hydra, the mpirun of MPICH and Intel MPI. It passes on USR1
 * but dies of USR2, so it is sent USR1, which a relay beside each rank turns into the wanted
 * signal.
 */
public final class HydraSignals {
  private static final Set<Checkpoint.Signal> PASSED_ON =
      Set.of(Checkpoint.Signal.USR1, Checkpoint.Signal.TERM, Checkpoint.Signal.INT);

  private static final class Fixed {
    static final String RELAY =
        ResourceFiles.of(file -> HydraSignals.class.getResourceAsStream(file))
            .shell("relay-signal.sh");
  }

  private HydraSignals() {}

  /** The signal that the step's launcher has to get, if its ranks are to get this one. */
  public static String forLauncher(String signal, StepContext step, Launch launch) {
    return launch.launcher() == Launcher.MPIRUN && relayedSignal(step).isPresent()
        ? "USR1"
        : signal;
  }

  /** A rank's command, with the relay if it needs one. */
  static Command relayed(Command rank, StepContext step) {
    Optional<Checkpoint.Signal> signal = relayedSignal(step);
    if (signal.isEmpty()) {
      return rank;
    }
    if (step.container().isPresent() && !step.launchesInContainer()) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              "checkpoint.signal",
              "this MPI's mpirun cannot pass " + signal.get() + " to a container for each rank",
              "use USR1, or \"scope: step\" for the container"
                  + Launches.ifSrun(step, ", or srun"));
    }
    return rank.prefixed(Words.texts("sh", "-c", Fixed.RELAY, signal.get().name()));
  }

  private static Optional<Checkpoint.Signal> relayedSignal(StepContext step) {
    return step.job()
        .checkpoint()
        .map(Checkpoint::signal)
        .filter(signal -> !PASSED_ON.contains(signal))
        .filter(signal -> step.platform().forwardedSignal().isPresent() && isHydra(step));
  }

  private static boolean isHydra(StepContext step) {
    if (step.runningMpi().isEmpty()) {
      return false;
    }
    Mpi.Implementation mpi = MpiSteps.launcher(step).implementation();
    return mpi == Mpi.Implementation.MPICH || mpi == Mpi.Implementation.INTEL_MPI;
  }
}
