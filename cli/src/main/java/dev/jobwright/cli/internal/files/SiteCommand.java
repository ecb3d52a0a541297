package dev.jobwright.cli.internal.files;

import dev.jobwright.cli.internal.options.HostOptions;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.cli.internal.options.SiteOptions;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.internal.format.ShippedSites;
import dev.jobwright.sdk.internal.format.SiteFolder;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "site",
    description = "Lists, shows and creates site files, which describe a cluster.",
    subcommands = {SiteCommand.ListSites.class, SiteCommand.Show.class, SiteCommand.Probe.class})
public final class SiteCommand {

  @Command(name = "list", description = "Lists your sites, and those that ship with Jobwright.")
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class ListSites implements Runnable {
    @Spec private CommandSpec spec;

    @Override
    public void run() {
      Sites sites = Sites.create();
      List<String> own = sites.names();
      int width =
          Stream.concat(own.stream(), Sites.shipped().stream())
              .mapToInt(String::length)
              .max()
              .orElse(1);
      String row = "%-" + width + "s  %-10s  %s%n";
      PrintWriter out = spec.commandLine().getOut();
      out.printf(row, "NAME", "SCHEDULER", "FROM");
      for (String name : own) {
        out.printf(
            row, name, schedulerOf(sites, name), SiteFolder.ofUser().fileOf(name).orElseThrow());
      }
      for (String name : Sites.shipped()) {
        Site site = SpecFiles.create().parseSite(name, ShippedSites.text(name).orElseThrow());
        String hidden = own.contains(name) ? "(hidden by yours) " : "";
        out.printf(row, name, site.scheduler().orElse("-"), hidden + site.notice().orElse(""));
      }
    }

    /** A file that has a mistake, or needs a parameter, must not hide the others. */
    private static String schedulerOf(Sites sites, String name) {
      try {
        return sites.find(name).scheduler().orElse("-");
      } catch (RefusedException e) {
        return "?";
      }
    }
  }

  @Command(name = "show", description = "Prints a site file, including the keys that it inherits.")
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class Show implements Runnable {
    @Spec private CommandSpec spec;

    @Parameters(
        paramLabel = "NAME|FILE",
        arity = "0..1",
        description = "A site's name or file. By default that of --site.")
    private @Nullable String name;

    @Mixin private SiteOptions known;

    @Override
    public void run() {
      Sites sites = Sites.create().withFiles(known.files());
      String wanted =
          Optional.ofNullable(name)
              .or(known::name)
              .orElseThrow(
                  () ->
                      new ParameterException(
                          spec.commandLine(),
                          "Missing required parameter: a site; \"jobwright site list\" has the"
                              + " names"));
      // A shipped file is printed as it is, since its comments name the pages that it comes from.
      Optional<String> shipped =
          SiteFolder.ofUser().fileOf(wanted).isEmpty()
              ? ShippedSites.text(wanted)
              : Optional.empty();
      String text = shipped.orElseGet(() -> SpecFiles.toYaml(sites.find(wanted)));
      known.warnOfUnreadParameters(spec.commandLine().getErr(), "leave it out");
      spec.commandLine().getOut().print(text);
    }
  }

  @Command(
      name = "probe",
      description = "Queries a scheduler, and prints a site file for its cluster.")
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class Probe implements Runnable {
    @Spec private CommandSpec spec;

    @Option(
        names = "--on",
        paramLabel = "SCHEDULER",
        converter = SchedulerChoice.WithProbe.class,
        completionCandidates = SchedulerChoice.WithProbe.class,
        description =
            "The scheduler to query. One of: ${COMPLETION-CANDIDATES}. By default the site's.")
    private @Nullable SchedulerProvider scheduler;

    @Option(
        names = "--ssh",
        paramLabel = "HOST",
        description = "Runs the queries on this host, through ssh.")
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
