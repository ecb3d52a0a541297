package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A binding to CPUs in each mpirun's own options. They all give a rank one core unless they are
 * told its number of CPUs.
 */
public record MpirunBinding(StepContext step, Binding.Cpu cpu) {
  /** The options with which a user would say the same, or place the ranks. */
  public static final Set<String> RIVALS =
      Set.of("bind-to", "binding", "map-by", "rankfile", "rf", "cpu-set", "cpu-list", "cpu-bind");

  /**
   * Open MPI's options, which also place the ranks.
   *
   * @param perNode the ranks on each node, if it has to be told
   * @param allocated whether the scheduler tells it each node's number of ranks
   */
  List<String> ofOpenMpi(OptionalInt perNode, boolean allocated) {
    String placement = perNode.isPresent() ? "ppr:" + perNode.getAsInt() + ":node" : "slot";
    String sized = placement + ":PE=" + Bindings.cpusPerTask(step);
    return switch (cpu) {
      case CORES -> List.of("--map-by", sized, "--bind-to", "core");
      case THREADS -> List.of("--use-hwthread-cpus", "--map-by", sized, "--bind-to", "hwthread");
      case SOCKETS ->
          List.of(
              "--map-by",
              // Only "socket" deals the ranks out over the sockets.
              perNode.isEmpty() || (allocated && !step.hasOwnResources()) ? "socket" : placement,
              "--bind-to",
              "socket");
      case NONE ->
          perNode.isPresent()
              ? List.of("--map-by", placement, "--bind-to", "none")
              : List.of("--bind-to", "none");
    };
  }

  /** The options of any other MPI's launcher. */
  List<String> of(Mpi.Implementation mpi) {
    int count = Bindings.cpusPerTask(step);
    if (mpi == Mpi.Implementation.MPICH) {
      return List.of(
          "-bind-to",
          switch (cpu) {
            case CORES -> "core:" + count;
            case THREADS -> "hwthread:" + count;
            case SOCKETS -> "socket";
            case NONE -> "none";
          });
    }
    if (mpi == Mpi.Implementation.INTEL_MPI) {
      // A domain's size counts hardware threads. With ":compact" after it, a lone rank is not
      // bound.
      return switch (cpu) {
        case CORES -> domain(count == 1 ? "core" : Integer.toString(count));
        case THREADS -> domain(Integer.toString(count));
        case SOCKETS -> domain("socket");
        case NONE -> List.of("-genv", "I_MPI_PIN", "off");
      };
    }
    Bindings.warn(
        step,
        "cpu",
        "Jobwright knows no binding options of the launcher of " + Mpis.title(mpi),
        Launches.ifSrun(step, "start the step with srun on Slurm, or ")
            + "put the options in \"launcherOptions\"");
    return List.of();
  }

  private static List<String> domain(String shape) {
    return List.of("-genv", "I_MPI_PIN_DOMAIN", shape);
  }
}
