package dev.jobwright.core.internal.usage;

import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns any scheduler's measurements into a {@link Usage}. */
public final class Usages {
  private Usages() {}

  /** The usage of a job that is not an array, or of one task. */
  public static UsageReport ofOne(Measurement job) {
    return new UsageReport(withSuggestion(job), granted(List.of(job)));
  }

  private static Usage withSuggestion(Measurement job) {
    Usage.Builder usage = job.usage().toBuilder();
    Suggestion.of(List.of(job)).ifPresent(usage::suggestion);
    return usage.build();
  }

  /** The usage of a job with this status. The function gets that status, or each task's. */
  public static UsageReport of(
      JobStatus status, Client client, Function<JobStatus, Measurement> measure) {
    FullHeaps heaps = new FullHeaps(client, status);
    if (status.tasks().isEmpty()) {
      return ofOne(heaps.explain(status, measure.apply(status)));
    }
    Map<Integer, Measurement> measured = new TreeMap<>();
    status
        .tasks()
        .forEach((index, task) -> measured.put(index, heaps.explain(task, measure.apply(task))));
    Map<Integer, Usage> tasks = new TreeMap<>();
    measured.forEach((index, task) -> tasks.put(index, withSuggestion(task)));
    Usage.Builder array = total(status.id(), tasks.values(), status.isFinal()).tasks(tasks);
    Suggestion.of(measured.values()).ifPresent(array::suggestion);
    return new UsageReport(array.build(), granted(measured.values()));
  }

  /** The usage of a heterogeneous job. No one amount of memory suits all its components. */
  public static UsageReport ofComponents(JobId id, List<Measurement> components) {
    List<Usage> parts = components.stream().map(Measurement::usage).toList();
    Usage.Builder job = total(id, parts, parts.stream().allMatch(part -> part.ended().isPresent()));
    Suggestion.of(components)
        .flatMap(Resources::timeLimit)
        .ifPresent(limit -> job.suggestion(Resources.builder().timeLimit(limit).build()));
    return new UsageReport(job.build(), granted(components));
  }

  private static Resources granted(Collection<Measurement> parts) {
    Resources.Builder most = Resources.builder();
    parts.stream()
        .flatMap(part -> part.memoryLimit().stream())
        .max(Comparator.naturalOrder())
        .ifPresent(most::memory);
    parts.stream()
        .flatMap(part -> part.timeLimit().stream())
        .max(Comparator.naturalOrder())
        .ifPresent(most::timeLimit);
    return most.build();
  }

  private static Usage.Builder total(JobId id, Collection<Usage> parts, boolean hasEnded) {
    Usage.Builder total = Usage.builder(id);
    known(parts, Usage::submitted).min(Comparator.naturalOrder()).ifPresent(total::submitted);
    known(parts, Usage::started).min(Comparator.naturalOrder()).ifPresent(total::started);
    if (hasEnded) {
      known(parts, Usage::ended).max(Comparator.naturalOrder()).ifPresent(total::ended);
    }
    known(parts, Usage::elapsed).max(Comparator.naturalOrder()).ifPresent(total::elapsed);
    known(parts, Usage::peakMemory).max(Comparator.naturalOrder()).ifPresent(total::peakMemory);
    known(parts, Usage::cause).min(Comparator.naturalOrder()).ifPresent(total::cause);
    // A sum that lacks a part would be too low.
    if (parts.stream().allMatch(part -> part.cpuTime().isPresent() || part.started().isEmpty())) {
      known(parts, Usage::cpuTime).reduce(Duration::plus).ifPresent(total::cpuTime);
    }
    return total.nodes(parts.stream().flatMap(part -> part.nodes().stream()).distinct().toList());
  }

  private static <T> Stream<T> known(Collection<Usage> parts, Function<Usage, Optional<T>> figure) {
    return parts.stream().flatMap(part -> figure.apply(part).stream());
  }
}
