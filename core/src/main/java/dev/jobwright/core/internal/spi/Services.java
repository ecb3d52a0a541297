package dev.jobwright.core.internal.spi;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The back ends on the class path or module path. Core's own class loader finds them in both. */
public final class Services {
  private static final List<ContainerProvider> ENGINES = load(ContainerProvider.class);
  private static final List<MpiTranslator> TRANSLATORS = load(MpiTranslator.class);

  private Services() {}

  public static Optional<ContainerProvider> engine(
      ContainerSpec.Engine engine, String field, Report report) {
    return orReport(
        ENGINES.stream().filter(provider -> provider.runs(engine)).findFirst(),
        engine == ContainerSpec.Engine.APPTAINER ? "apptainer" : "podman",
        field,
        report);
  }

  public static Optional<MpiTranslator> translator(String field, Report report) {
    return orReport(TRANSLATORS.stream().findFirst(), "wi4mpi", field, report);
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
