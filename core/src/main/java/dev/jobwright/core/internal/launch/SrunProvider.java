package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.mpi.StepPlugin;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.RankCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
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
    return Launches.withTaskCount(step, Launcher.SRUN, pmi, Copies.plusAll(options, binding(step)));
  }

  private static List<String> binding(StepContext step) {
    List<String> options = new ArrayList<>(0);
    if (Bindings.cpus(step).isPresent()) {
      options.add(KnownSchedulers.fact("launcher.cpus-option") + Bindings.cpusPerTask(step));
    }
    Binding binding = step.step().binding();
    binding.cpu().ifPresent(cpu -> options.add(option("launcher.cpu-bind-option", cpu)));
    binding.gpu().ifPresent(gpu -> options.add(option("launcher.gpu-bind-option", gpu)));
    return options;
  }

  private static String option(String fact, Enum<?> value) {
    return KnownSchedulers.fact(fact) + Spelling.of(value.name());
  }

  @Override
  public boolean usesScheduler() {
    return true;
  }

  @Override
  public RankCode ranks(StepContext step) {
    return RankCode.of(
        RankCode.read(KnownSchedulers.fact("launcher.rank")),
        RankCode.read(KnownSchedulers.fact("launcher.local-rank")),
        RankCode.read(KnownSchedulers.fact("launcher.node-rank")));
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
