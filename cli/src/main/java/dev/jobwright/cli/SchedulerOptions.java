package dev.jobwright.cli;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Scheduler;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that talks to a scheduler. */
final class SchedulerOptions {

  @Option(
      names = "--on",
      paramLabel = "SCHEDULER",
      converter = SchedulerChoice.class,
      completionCandidates = SchedulerChoice.class,
      description =
          "One of: ${COMPLETION-CANDIDATES}. By default the one that the ids name, or local.")
  private @Nullable SchedulerProvider chosen;

  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description = "Runs the scheduler's commands on this host, through ssh.")
  private @Nullable String destination;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "The directory to submit from. By default the current one, or with --ssh the home.")
  private @Nullable String directory;

  Scheduler forSubmitting(InputOptions input) {
    return connect(SchedulerChoice.DEFAULT, input.site(), input.templates());
  }

  /** With {@code --on}, an id needs no prefix. */
  List<JobId> ids(List<String> texts) {
    return texts.stream()
        .map(
            text ->
                JobId.parse(
                    chosen == null || text.matches("(?s)[a-z]+:.*")
                        ? text
                        : chosen.id() + ":" + text))
        .distinct()
        .toList();
  }

  /** The scheduler of the first id, which refuses those of any other. */
  Scheduler forIds(List<JobId> ids) {
    return connect(ids.get(0).scheduler(), Site.unknown(), Templates.standard());
  }

  /** The host that {@code --ssh} names, or this machine. */
  static Host host(@Nullable String destination) {
    return destination == null ? Host.local() : Host.ssh(destination);
  }

  boolean isOnThisMachine() {
    return destination == null && (chosen == null || chosen.id().equals(SchedulerChoice.DEFAULT));
  }

  /** The options that a later command needs to reach the same jobs. */
  String toRepeat() {
    return destination == null ? "" : " --ssh " + destination;
  }

  private Scheduler connect(String idUnlessChosen, Site site, Templates templates) {
    Host machine = host(destination);
    Host host = directory == null ? machine : machine.in(directory);
    SchedulerProvider provider =
        chosen == null ? SchedulerChoice.orDefault(idUnlessChosen) : chosen;
    return provider.connect(site, templates, host);
  }
}
