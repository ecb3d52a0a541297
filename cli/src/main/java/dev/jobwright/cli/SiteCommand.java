package dev.jobwright.cli;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.sdk.SpecFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
        required = true,
        paramLabel = "SCHEDULER",
        converter = SchedulerChoice.WithProbe.class,
        completionCandidates = SchedulerChoice.WithProbe.class,
        description = "One of: ${COMPLETION-CANDIDATES}.")
    private SchedulerProvider scheduler;

    @Option(names = "--ssh", paramLabel = "HOST", description = "Asks on this host, through ssh.")
    private @Nullable String destination;

    @Override
    public void run() {
      Site site = scheduler.probe().orElseThrow().apply(HostOptions.host(destination));
      LeastVersions.check(site).forEach(spec.commandLine().getErr()::println);
      spec.commandLine().getOut().print(SpecFiles.toYaml(site));
    }
  }
}
