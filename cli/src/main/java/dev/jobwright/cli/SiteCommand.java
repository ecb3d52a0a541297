package dev.jobwright.cli;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.sdk.SpecFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "site",
    description = "Works with site files, which describe a cluster.",
    subcommands = SiteCommand.Probe.class)
final class SiteCommand {

  @Command(name = "probe", description = "Asks a running scheduler, and prints a site file.")
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class Probe implements Runnable {
    @Spec private CommandSpec spec;

    @Option(
        names = "--on",
        paramLabel = "SCHEDULER",
        converter = SchedulerChoice.WithProbe.class,
        completionCandidates = SchedulerChoice.WithProbe.class,
        description = "One of: ${COMPLETION-CANDIDATES}. By default the site's.")
    private @Nullable SchedulerProvider scheduler;

    @Option(names = "--ssh", paramLabel = "HOST", description = "Asks on this host, through ssh.")
    private @Nullable String destination;

    @Mixin private SiteOptions known;

    @Override
    public void run() {
      // With --on no site is read: "site probe > FILE" has just emptied the one that it may name.
      Site earlier = scheduler == null ? known.site() : Site.unknown();
      SchedulerProvider asked =
          new SchedulerChoice.WithProbe()
              .named(scheduler, earlier)
              .orElseThrow(
                  () ->
                      new ParameterException(
                          spec.commandLine(),
                          "Missing required option: '--on=SCHEDULER', or a site with a"
                              + " \"scheduler\""));
      known.warnOfUnreadParameters(spec.commandLine().getErr(), "leave it out");
      Site site = asked.probe().orElseThrow().apply(HostOptions.host(destination, earlier));
      LeastVersions.check(site).forEach(spec.commandLine().getErr()::println);
      spec.commandLine().getOut().print(SpecFiles.toYaml(site));
    }
  }
}
