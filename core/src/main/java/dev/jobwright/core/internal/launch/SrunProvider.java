package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@link Launcher#SRUN}, as far as a script needs it in an allocation that its user already holds.
 * That works with core alone, so this provider is here, and reads its names from {@link
 * KnownSchedulers}. In a batch script, Slurm's own platform writes the launch.
 */
public final class SrunProvider implements LauncherProvider {
  private static final String PROGRAM = Spelling.of(Launcher.SRUN.name());

  /** For the service loader. */
  public SrunProvider() {}

  @Override
  public Launcher launcher() {
    return Launcher.SRUN;
  }

  @Override
  public Launch launch(StepContext step) {
    Optional<String> pmi =
        step.runningMpi().isPresent()
            ? StepPlugin.choose(step, List.of(), Optional.empty())
            : step.step().pmi();
    List<String> options =
        pmi.stream()
            .map(
                plugin ->
                    KnownSchedulers.fact("launcher.pmi-option")
                        + step.report().text(step.field("pmi"), plugin))
            .toList();
    if (step.runningMpi().isPresent()) {
      // Or the ranks would wait for one that has died.
      options = Copies.plus(options, KnownSchedulers.fact("launcher.end-ranks-option"));
    }
    return Launches.withTaskCount(step, Launcher.SRUN, pmi, options);
  }

  @Override
  public boolean usesScheduler() {
    return true;
  }

  @Override
  public boolean isProgram(String name) {
    return name.equals(PROGRAM);
  }

  @Override
  public Set<String> rankVariables() {
    return Set.copyOf(KnownSchedulers.list("launcher.rank-variables"));
  }

  @Override
  public Set<String> taskVariables() {
    return Set.copyOf(KnownSchedulers.list("launcher.task-variables"));
  }

  @Override
  public List<String> containerVariables(PmiChannel channel, boolean byPrefix) {
    return KnownSchedulers.list(
        byPrefix ? "launcher.container-prefixes" : "launcher.container-variables");
  }
}
