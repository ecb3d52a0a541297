package dev.jobwright.core.internal.spi;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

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

  private static final class Translators {
    static final List<MpiTranslator> ALL = load(MpiTranslator.class);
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

  public static List<MpiTranslator> translators() {
    return Translators.ALL;
  }

  public static Optional<MpiTranslator> translator(String field, Report report) {
    return orReport(Translators.ALL.stream().findFirst(), "wi4mpi", field, report);
  }

  /** Returns the service. If it is absent, reports an error that names the module to add. */
  public static <T> Optional<T> orReport(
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

  /** Loads every provider of a service. The caller keeps the result. */
  public static <T> List<T> load(Class<T> type) {
    return ServiceLoader.load(type, Services.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
