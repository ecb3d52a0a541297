package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The back ends on the class path or module path. Core's own class loader finds them in both. */
public final class Services {
  // Each kind is loaded at its first use, since most jobs need only some.
  private static final class Schedulers {
    static final List<SchedulerProvider> ALL =
        load(SchedulerProvider.class).stream()
            .sorted(Comparator.comparing(SchedulerProvider::id))
            .toList();
    static final Map<Class<?>, PortabilityCheck> CHECKS = new ConcurrentHashMap<>();
  }

  private static final class Launchers {
    static final List<LauncherProvider> ALL = load(LauncherProvider.class);
  }

  private static final class Layers {
    static final List<ContainerProvider> ENGINES = load(ContainerProvider.class);
    static final List<MpiTranslator> TRANSLATORS = load(MpiTranslator.class);
  }

  private Services() {}

  /** In the order of their ids. */
  public static List<SchedulerProvider> schedulers() {
    return Schedulers.ALL;
  }

  /** Reports what the job loses on this scheduler, of all that is particular to the others. */
  public static void checkPortability(Portability target, JobSpec job, Report report) {
    Schedulers.CHECKS
        .computeIfAbsent(
            target.getClass(),
            type ->
                new PortabilityCheck(
                    target, Schedulers.ALL.stream().map(SchedulerProvider::portability).toList()))
        .check(job, report);
  }

  public static List<LauncherProvider> launchers() {
    return Launchers.ALL;
  }

  /** Empty for {@link Launcher#NONE} and {@link Launcher#AUTO}. */
  public static Optional<LauncherProvider> launcher(Launcher launcher) {
    for (LauncherProvider provider : Launchers.ALL) {
      if (provider.launcher() == launcher) {
        return Optional.of(provider);
      }
    }
    return Optional.empty();
  }

  /** The standard text of every template that users may replace. */
  public static List<Artifact> standardTemplates() {
    return Stream.of(Schedulers.ALL, Layers.ENGINES, Layers.TRANSLATORS)
        .<TemplateOwner>flatMap(List::stream)
        .flatMap(owner -> owner.replaceableTemplates().stream())
        .map(OutputTemplate::standardFile)
        .toList();
  }

  public static Optional<ContainerProvider> engine(
      ContainerSpec.Engine engine, String field, Report report) {
    return orReport(Engines.provider(engine), Engines.module(engine), field, report);
  }

  static List<ContainerProvider> engines() {
    return Layers.ENGINES;
  }

  public static Optional<MpiTranslator> translator(String field, Report report) {
    return orReport(Layers.TRANSLATORS.stream().findFirst(), "wi4mpi", field, report);
  }

  private static <T> Optional<T> orReport(
      Optional<T> service, String module, String field, Report report) {
    if (service.isEmpty()) {
      report.error(
          CoreCode.MISSING_MODULE,
          field,
          "this needs Jobwright's " + module + " module, which is not present",
          "add the dependency dev.jobwright:jobwright-" + module);
    }
    return service;
  }

  private static <T> List<T> load(Class<T> type) {
    return ServiceLoader.load(type, Services.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
