package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.RankCode;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The MPI's own launcher. */
public final class MpirunProvider implements LauncherProvider {
  private static final Pattern PROGRAM = Pattern.compile("mpi(run|exec)(\\.\\w+)?");

  /** For the service loader. */
  public MpirunProvider() {}

  @Override
  public Launcher launcher() {
    return Launcher.MPIRUN;
  }

  @Override
  public Launch launch(StepContext step) {
    return step.runningMpi().isPresent()
        ? new Mpirun(step, false).launch()
        : Launches.withTaskCount(step, Launcher.MPIRUN, Optional.empty(), List.of());
  }

  @Override
  public boolean usesScheduler() {
    return false;
  }

  @Override
  public RankCode ranks(StepContext step) {
    return MpirunRanks.of(step);
  }

  @Override
  public boolean isProgram(String name) {
    return name.startsWith("mpi") && PROGRAM.matcher(name).matches();
  }

  @Override
  public Set<String> rankVariables() {
    return Set.of(
        "MPI_LOCALRANKID",
        "OMPI_COMM_WORLD_LOCAL_RANK",
        "OMPI_COMM_WORLD_RANK",
        "PMIX_RANK",
        "PMI_RANK");
  }

  @Override
  public Set<String> taskVariables() {
    return Set.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE");
  }

  /** MPICH's and Intel's Hydra tell a rank more than PMI does. */
  @Override
  public List<String> containerVariables(PmiChannel channel, boolean byPrefix) {
    return byPrefix && channel == PmiChannel.SOCKET
        ? List.of("MPI_LOCAL*", "MPIR_CVAR_*", "I_MPI_*")
        : List.of();
  }
}
