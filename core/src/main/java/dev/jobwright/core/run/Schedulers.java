package dev.jobwright.core.run;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.RefusedSchedulers;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Connects to the scheduler that a site names, so that a tool need not know which it is.
 *
 * <pre>{@code
 * SubmittedJob job = Schedulers.at(site).submit(spec);
 * }</pre>
 */
public final class Schedulers {
  private Schedulers() {}

  /**
   * The site's scheduler, on the site's host. No command is run until it is used.
   *
   * @throws RefusedException if the site names no scheduler, or one whose module is absent
   */
  public static Scheduler at(Site site) {
    return at(site, Objects.requireNonNull(site, "site").host());
  }

  /**
   * The site's scheduler on this host, such as {@code site.host().in("runs")}.
   *
   * @throws RefusedException if the site names no scheduler, or one whose module is absent
   */
  public static Scheduler at(Site site, Host host) {
    return at(site, host, Templates.standard());
  }

  /**
   * The site's scheduler on this host, rendering with these templates.
   *
   * @throws RefusedException if the site names no scheduler, or one whose module is absent
   */
  public static Scheduler at(Site site, Host host, Templates templates) {
    return providerOf(Objects.requireNonNull(site, "site"))
        .connect(
            site,
            Objects.requireNonNull(templates, "templates"),
            Objects.requireNonNull(host, "host"));
  }

  private static SchedulerProvider providerOf(Site site) {
    for (SchedulerProvider provider : Services.schedulers()) {
      if (site.scheduler().filter(provider.id()::equals).isPresent()) {
        return provider;
      }
    }
    site.scheduler().ifPresent(name -> RefusedSchedulers.check("scheduler", name));
    String known =
        Services.schedulers().stream().map(SchedulerProvider::id).collect(Collectors.joining(", "));
    Report report = new Report(site);
    if (site.scheduler().isEmpty()) {
      // Falling back to a local run would put a cluster's job on its login node.
      report.error(
          CoreCode.MISSING_VALUE,
          "scheduler",
          "the site " + Report.quote(site.name()) + " names no scheduler",
          "give it one of " + known);
    } else {
      report.error(
          CoreCode.MISSING_MODULE,
          "scheduler",
          "there is no module for the scheduler " + Report.quote(site.scheduler().get()),
          "add its dependency, or name one of " + known);
    }
    throw new RefusedException(report.diagnostics());
  }
}
