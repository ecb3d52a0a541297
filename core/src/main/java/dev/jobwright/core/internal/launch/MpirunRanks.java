package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.spi.RankCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a task learns its ranks from each MPI's own launcher. */
final class MpirunRanks {
  private MpirunRanks() {}

  static RankCode of(StepContext step) {
    Optional<Mpi.Implementation> mpi =
        step.runningMpi().map(any -> MpiSteps.launcher(step).implementation());
    if (mpi.isEmpty()) {
      return onNodes(
          step,
          "${OMPI_COMM_WORLD_RANK:-${PMI_RANK?}}",
          "${OMPI_COMM_WORLD_LOCAL_RANK:-${MPI_LOCALRANKID?}}");
    }
    return switch (mpi.get()) {
      case OPEN_MPI -> onNodes(step, "${OMPI_COMM_WORLD_RANK?}", "${OMPI_COMM_WORLD_LOCAL_RANK?}");
      case MPICH, INTEL_MPI -> onNodes(step, "${PMI_RANK?}", "${MPI_LOCALRANKID?}");
      case CRAY_MPICH -> RankCode.of("${PALS_RANKID?}", "${PALS_LOCAL_RANKID?}", "${PALS_NODEID?}");
      case MPC -> RankCode.UNKNOWN;
    };
  }

  /**
   * These launchers do not number their nodes: Open MPI's "node rank" counts the processes on one.
   * The scheduler's own number is of no use either, since they copy the first node's to the others.
   */
  private static RankCode onNodes(StepContext step, String rank, String localRank) {
    Map<WordPart.Kind, String> values = new EnumMap<>(WordPart.Kind.class);
    values.put(WordPart.Kind.TASK_RANK, rank);
    values.put(WordPart.Kind.TASK_LOCAL_RANK, localRank);
    Optional<ShellFunction> position =
        step.launchesInContainer() ? Optional.empty() : step.platform().nodePosition();
    if (position.isPresent()) {
      values.put(WordPart.Kind.NODE_RANK, "$(" + position.get().name() + ")");
    } else if (!Mpirun.namesHosts(step)) {
      values.put(WordPart.Kind.NODE_RANK, "0");
    }
    return new RankCode(values, position.map(List::of).orElse(List.of()));
  }
}
