package dev.jobwright.cli;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.ClusterClient;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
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

  @Mixin private HostOptions host = new HostOptions();

  ClusterClient forSubmitting(InputOptions input, UnaryOperator<Host> polling) {
    return provider(SchedulerChoice.DEFAULT)
        .connect(input.reportedSite(), input.templates(), polling.apply(host.host()));
  }

  /** What looks at the jobs before they are submitted, to warn of a missing {@code --on}. */
  SubmissionListener reminder(InputOptions input) {
    return chosen == null
        ? new NoSchedulerWarning(host.host().toString(), input::print)
        : SubmissionListener.NONE;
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
    return connect(provider(ids.get(0).scheduler()), polling.apply(host.host()));
  }

  /** Any scheduler can read the records of all. */
  ClusterClient forRecords() {
    return connect(provider(SchedulerChoice.DEFAULT), host.host());
  }

  /** The scheduler of a recorded run; empty if {@code --on} names another. */
  Optional<ClusterClient> forRunOn(String scheduler) {
    return Optional.of(provider(scheduler))
        .filter(provider -> provider.id().equals(scheduler))
        .map(provider -> connect(provider, host.host()));
  }

  boolean isOnThisMachine() {
    return host.isThisMachine() && (chosen == null || chosen.id().equals(SchedulerChoice.DEFAULT));
  }

  /** The options that a later command needs to reach the same jobs. */
  String toRepeat() {
    return host.toRepeat();
  }

  private SchedulerProvider provider(String idUnlessChosen) {
    return chosen == null ? SchedulerChoice.orDefault(idUnlessChosen) : chosen;
  }

  private static ClusterClient connect(SchedulerProvider provider, Host host) {
    return provider.connect(Site.unknown(), Templates.standard(), host);
  }
}
