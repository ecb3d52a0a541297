package dev.jobwright.cli;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.ClusterClient;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

  ClusterClient forSubmitting(InputOptions input, UnaryOperator<Host> polling) {
    return provider(SchedulerChoice.DEFAULT)
        .connect(input.site(), input.templates(), polling.apply(host()));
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
  ClusterClient forIds(List<JobId> ids, UnaryOperator<Host> polling) {
    return connect(provider(ids.get(0).scheduler()), polling.apply(host()));
  }

  /** Any scheduler can read the records of all. */
  ClusterClient forRecords() {
    return connect(provider(SchedulerChoice.DEFAULT), host());
  }

  /** The scheduler of a recorded run; empty if {@code --on} names another. */
  Optional<ClusterClient> forRunOn(String scheduler) {
    return Optional.of(provider(scheduler))
        .filter(provider -> provider.id().equals(scheduler))
        .map(provider -> connect(provider, host()));
  }

  boolean isOnThisMachine() {
    return destination == null && (chosen == null || chosen.id().equals(SchedulerChoice.DEFAULT));
  }

  /** The options that a later command needs to reach the same jobs. */
  String toRepeat() {
    return destination == null ? "" : " --ssh " + destination;
  }

  private SchedulerProvider provider(String idUnlessChosen) {
    return chosen == null ? SchedulerChoice.orDefault(idUnlessChosen) : chosen;
  }

  /** The host that {@code --ssh} names, or this machine. */
  static Host host(@Nullable String destination) {
    return destination == null ? Host.local() : Host.ssh(destination);
  }

  private Host host() {
    return directory == null ? host(destination) : host(destination).in(directory);
  }

  private static ClusterClient connect(SchedulerProvider provider, Host host) {
    return provider.connect(Site.unknown(), Templates.standard(), host);
  }
}
