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

/**
 * PyTorch's launcher: see {@link TorchrunLayer}. It claims no program's or variable's name, since
 * jobs call torchrun under other launchers, and {@code RANK} may be any job's own.
 */
public final class TorchrunProvider implements LauncherProvider {
  /** For the service loader. */
  public TorchrunProvider() {}

  @Override
  public Launcher launcher() {
    return Launcher.TORCHRUN;
  }

  /** The job's shell starts the one agent itself. */
  @Override
  public Launch launch(StepContext step) {
    return new Launch(Launcher.TORCHRUN, Optional.empty(), inner -> inner)
        .on(TorchrunShape.thisMachine(step));
  }

  @Override
  public boolean usesScheduler() {
    return false;
  }

  @Override
  public RankCode ranks(StepContext step) {
    return RankCode.of(
        RankCode.read("RANK"), RankCode.read("LOCAL_RANK"), RankCode.read("GROUP_RANK"));
  }

  @Override
  public boolean startsTasksInContainer() {
    return true;
  }

  @Override
  public boolean isProgram(String name) {
    return false;
  }

  @Override
  public Set<String> rankVariables() {
    return Set.of();
  }

  @Override
  public Set<String> taskVariables() {
    return Set.of();
  }

  @Override
  public List<String> containerVariables(PmiChannel channel, boolean byPrefix) {
    return List.of();
  }
}
