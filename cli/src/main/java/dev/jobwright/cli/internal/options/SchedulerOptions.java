package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that talks to a scheduler. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SchedulerOptions {

  @Option(
      names = "--on",
      paramLabel = "SCHEDULER",
      converter = SchedulerChoice.class,
      completionCandidates = SchedulerChoice.class,
      description =
          "The scheduler. One of: ${COMPLETION-CANDIDATES}. By default the one in the job"
              + " ids, then the site's, then local.")
  private @Nullable SchedulerProvider chosen;

  @Mixin private HostOptions host = new HostOptions();

  private CommandSpec command;
  private SiteOptions site;
  private String unreadRemedy = "leave it out";
  private boolean parametersChecked;

  /** The scheduler that the ids name, once they are known. */
  private @Nullable SchedulerProvider ofIds;

  @Spec(Spec.Target.MIXEE)
  void mixInto(CommandSpec mixee) {
    command = mixee;
    site = SiteOptions.of(mixee);
  }

  /** What to advise if {@code --set} names a parameter that the site's file does not read. */
  public void adviseOnUnreadParameters(String remedy) {
    unreadRemedy = remedy;
  }

  public ClusterClient forSubmitting(InputOptions input, UnaryOperator<Host> polling) {
    return provider()
        .connect(input.reportedSite(), input.templates(), polling.apply(host(provider())));
  }

  /** What looks at the jobs before they are submitted, to warn of a missing {@code --on}. */
  public SubmissionListener reminder(InputOptions input) {
    return named().isEmpty()
        ? new NoSchedulerWarning(site.site(), host(provider()).toString(), input::print)
        : SubmissionListener.NONE;
  }

  /** With {@code --on} or a site's scheduler, an id needs no prefix. */
  public List<JobId> ids(List<String> texts) {
    return texts.stream()
        .map(
            text ->
                JobId.parse(
                    text.matches("(?s)[a-z]+:.*")
                        ? text
                        : named().map(scheduler -> scheduler.id() + ":").orElse("") + text))
        .distinct()
        .toList();
  }

  /** The scheduler of the first id, which refuses those of any other. */
  public ClusterClient forIds(List<JobId> ids, UnaryOperator<Host> polling) {
    ofIds = SchedulerChoice.orDefault(ids.get(0).scheduler());
    return connect(provider(), polling.apply(host(provider())));
  }

  /** The scheduler of {@code --on} or of the site. Any scheduler can read the records of all. */
  public ClusterClient forRecords() {
    return connect(provider(), host(provider()));
  }

  /**
   * The scheduler of a recorded run, on the host of {@link #forRecords}; empty if {@code --on}
   * names another.
   */
  public Optional<ClusterClient> forRunOn(String scheduler) {
    return Optional.of(chosen == null ? SchedulerChoice.orDefault(scheduler) : chosen)
        .filter(provider -> provider.id().equals(scheduler))
        .map(provider -> connect(provider, host(provider())));
  }

  public boolean isOnThisMachine() {
    return isLocal(provider()) && host.isThisMachine(siteOfHost(provider()));
  }

  /** The options that a later command needs to reach the same jobs. */
  public String toRepeat() {
    return host.toRepeat(siteOfHost(provider()));
  }

  /** The directory and host of {@link #forRecords}. */
  public String searched() {
    return host.describe(siteOfHost(provider()));
  }

  /** Says that {@link #forRecords} has no run that {@code --on} lets through. */
  public String noRuns() {
    return "no run was submitted"
        + (chosen == null ? "" : " to " + chosen.id())
        + " from "
        + searched();
  }

  /** How to reach runs that are not where they were looked for. */
  public String toSearchElsewhere() {
    String elsewhere = "give --dir and --ssh as for the submission";
    if (!host.isChosenBy(siteOfHost(provider()))) {
      return elsewhere;
    }
    boolean siteRunsLocally =
        site.site().scheduler().filter(id -> !id.equals(SchedulerChoice.DEFAULT)).isEmpty();
    return "the site chose that host, so for runs on this machine give "
        + (siteRunsLocally ? "--ssh ''" : "--on local")
        + "; for others, "
        + elsewhere;
  }

  /** For a command that would otherwise print nothing. */
  public void sayIfNoRuns(List<RunRecord> records) {
    if (records.stream().noneMatch(run -> chosen == null || chosen.id().equals(run.scheduler()))) {
      command.commandLine().getErr().println(noRuns() + "; " + toSearchElsewhere());
    }
  }

  private Optional<SchedulerProvider> named() {
    return Optional.ofNullable(chosen)
        .or(() -> site.site().scheduler().map(SchedulerChoice::orDefault));
  }

  private SchedulerProvider provider() {
    return chosen == null && ofIds != null
        ? ofIds
        : named().orElseGet(() -> SchedulerChoice.orDefault(SchedulerChoice.DEFAULT));
  }

  private Host host(SchedulerProvider provider) {
    return host.host(siteOfHost(provider));
  }

  /**
   * The host of a site with a batch scheduler is a login node, which is no place for local runs.
   */
  private Site siteOfHost(SchedulerProvider provider) {
    return isLocal(provider) && !site.site().scheduler().orElse(provider.id()).equals(provider.id())
        ? Site.unknown()
        : site.site();
  }

  private static boolean isLocal(SchedulerProvider provider) {
    return provider.id().equals(SchedulerChoice.DEFAULT);
  }

  private ClusterClient connect(SchedulerProvider provider, Host where) {
    Site known = site.site();
    // A command that reads a job file warns once it has rendered that.
    if (!parametersChecked
        && command.mixins().values().stream()
            .noneMatch(mixin -> mixin.userObject() instanceof InputOptions)) {
      site.warnOfUnreadParameters(command.commandLine().getErr(), unreadRemedy);
    }
    parametersChecked = true;
    return provider.connect(known, Templates.standard(), where);
  }
}
