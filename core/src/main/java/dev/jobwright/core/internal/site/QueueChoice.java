package dev.jobwright.core.internal.site;

import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses among a site's queues for one request, or reports why none can take it. A site that lists
 * no queues counts as one queue that has all its nodes.
 */
public final class QueueChoice {
  private static final int MOST_SUGGESTED = 3;

  /** What one scheduler makes of a job and a queue. */
  public interface Rules {
    /** The queue with only those limits that apply to this job. */
    SiteQueue effectiveLimits(SiteQueue queue);

    QueueRequest requestOf(SiteQueue queue);

    /** Whether the job can use these GPUs. */
    boolean canUse(NodeGpus gpus);

    boolean namesQos();

    /** The job's QOS, or else the site's default one; empty on a scheduler that has none. */
    default Optional<String> qos() {
      return Optional.empty();
    }

    /** Whether the request tells the job's size, which native options may change. */
    default boolean knowsSize() {
      return true;
    }

    /** Whether the job takes CPUs as they come, and asks for no others such as hardware threads. */
    default boolean takesUsualCpus() {
      return true;
    }

    /** Whether a native option asks for GPUs. */
    default boolean asksForNativeGpus() {
      return false;
    }

    /** How many jobs the request queues: the tasks of its array, or one. */
    default long jobs() {
      return 1;
    }
  }

  private final Site site;
  private final String prefix;
  private final Rules rules;
  private final boolean namesQos;
  private final Predicate<NodeGpus> usable;
  private final List<QueueFit> all;

  /** The prefix starts the fields of the diagnostics; it is empty or ends in a dot. */
  public QueueChoice(Site site, Rules rules, String prefix) {
    this.site = site;
    this.prefix = prefix;
    this.rules = rules;
    this.namesQos = rules.namesQos();
    this.usable = rules::canUse;
    Stream<NodeFit> places =
        site.queues().isEmpty()
            ? Stream.of(NodeFit.anywhere(site))
            : site.queues().stream().map(queue -> NodeFit.in(rules.effectiveLimits(queue), site));
    this.all = places.map(nodes -> new QueueFit(site, nodes, rules)).toList();
  }

  public List<QueueFit> all() {
    return all;
  }

  public List<QueueFit> named(List<String> names) {
    return where(queue -> names.contains(queue.name()));
  }

  /** The default queue, or none. */
  public List<QueueFit> defaults() {
    return where(SiteQueue::isDefault);
  }

  /** The queues that have usable GPUs and take the job, the preferred one first. */
  List<SiteQueue> forGpus() {
    return eligible().filter(this::hasGpus).filter(this::takes).map(QueueFit::queue).toList();
  }

  /** The queues to suggest for a job that must name one; empty if none takes it. */
  List<String> suggested() {
    return meantFor(eligible().filter(this::takes).toList()).stream()
        .map(fit -> fit.queue().name())
        .toList();
  }

  /** The first queue that has usable GPUs and fits. A note says so, unless it is the default. */
  public Optional<String> chooseForGpus(Report report) {
    Optional<SiteQueue> chosen = forGpus().stream().findFirst();
    if (chosen.isPresent() && !chosen.get().isDefault()) {
      report.note(
          SiteCode.SITE_CHOICE,
          prefix + "queue",
          "goes to the queue " + chosen.get().name() + ", which has its GPUs",
          "set queue to choose another");
    }
    return chosen.map(SiteQueue::name);
  }

  /** It is no error, since a queue that is not listed may take the job. */
  private void warnIfNoneTakes(Report report) {
    List<QueueFit> listed = eligible().toList();
    List<QueueFit> meant = meantFor(listed);
    if (listed.isEmpty() || (asksForGpus() ? meant : listed).stream().anyMatch(this::takes)) {
      return;
    }
    int fewest = meant.stream().mapToInt(queue -> against(queue).size()).min().orElseThrow();
    List<String> causes = new ArrayList<>();
    List<String> remedies = new ArrayList<>();
    for (QueueFit queue : meant) {
      List<UnmetRequirement> unmet = against(queue);
      String cause =
          unmet.stream().map(UnmetRequirement::message).collect(Collectors.joining(", and "));
      if (unmet.size() == fewest
          && causes.size() < MOST_SUGGESTED
          && causes.stream().noneMatch(earlier -> earlier.endsWith(cause))) {
        causes.add("in " + queue.queue().name() + " the job " + cause);
        remedies.add(
            unmet.stream().map(UnmetRequirement::remedy).collect(Collectors.joining(" and ")));
      }
    }
    report.warning(
        SiteCode.SITE_CHOICE,
        prefix + "queue",
        "gets no queue, since no listed one fits: " + String.join("; and ", causes),
        remedies.stream().distinct().collect(Collectors.joining(", or ")) + ", or name a queue");
  }

  /** Those with usable GPUs for a job that asks for some, else those without; or else all. */
  private List<QueueFit> meantFor(List<QueueFit> queues) {
    List<QueueFit> meant = queues.stream().filter(fit -> hasGpus(fit) == asksForGpus()).toList();
    return meant.isEmpty() ? queues : meant;
  }

  private boolean asksForGpus() {
    return rules.asksForNativeGpus() || all.get(0).asksForGpus();
  }

  /**
   * The queues to check a request for GPUs against, if none was chosen. That is the default queue,
   * unless it is known to have no usable GPU and others have: their limits then explain more.
   */
  public List<QueueFit> defaultsOrThoseWithGpus() {
    List<QueueFit> defaults = defaults();
    if (defaults.stream().anyMatch(queue -> hasGpus(queue) || !queue.hasKnownNodes())) {
      return defaults;
    }
    List<QueueFit> withGpus = eligible().filter(this::hasGpus).toList();
    return withGpus.isEmpty() ? defaults : withGpus;
  }

  /** Drops the queues that do not fit, with a note for each. If none fits, all are kept. */
  public List<String> withoutUnfit(List<String> names, Report report) {
    List<QueueFit> named = named(names);
    if (named.stream().noneMatch(this::fits)) {
      return names;
    }
    List<String> kept = new ArrayList<>(names);
    for (QueueFit queue : named) {
      List<UnmetRequirement> unmet = queue.unmet(usable);
      if (!unmet.isEmpty()) {
        kept.removeIf(queue.queue().name()::equals);
        report.note(
            SiteCode.SITE_CHOICE,
            prefix + "queue",
            "the queue "
                + queue.queue().name()
                + " is left out, since there the job "
                + unmet.get(0).message(),
            "remove it from the list");
      }
    }
    return kept;
  }

  /** Whether one of these queues fits. If none does, reports what the nearest one lacks. */
  public boolean checkAnyFits(List<QueueFit> queues, Report report) {
    if (queues.stream().anyMatch(this::fits)) {
      return true;
    }
    QueueFit nearest =
        Collections.min(queues, Comparator.comparing(queue -> queue.unmet(usable).size()));
    String others =
        eligible()
            .filter(queue -> queue.hasKnownNodes() && takes(queue))
            .limit(MOST_SUGGESTED)
            .map(queue -> queue.queue().name())
            .collect(Collectors.joining(" or "));
    String place = site.queues().isEmpty() ? "" : "in the queue " + nearest.queue().name() + ", ";
    for (UnmetRequirement unmet : nearest.unmet(usable)) {
      new UnmetRequirement(
              unmet.field(),
              place + "the job " + unmet.message(),
              unmet.remedy() + (others.isEmpty() ? "" : "; or use the queue " + others))
          .report(prefix, report);
    }
    return false;
  }

  /**
   * Checks the site's rules alone, for a job whose nodes a partial site does not know. Warns of one
   * that names no queue and fits no listed one.
   *
   * @param names the job's queues; empty for the default one
   */
  public void checkRules(List<String> names, Report report) {
    if (names.isEmpty() && site.partial() && !site.queues().isEmpty()) {
      warnIfNoneTakes(report);
    }
    SiteQueue any = SiteQueue.builder(site.name()).build();
    QueueRequest request = rules.requestOf(any);
    List<String> queues =
        names.isEmpty() ? defaults().stream().map(fit -> fit.queue().name()).toList() : names;
    String place = queues.size() == 1 ? "in the queue " + queues.get(0) + ", " : "";
    SiteQueue queue = named(queues).stream().map(QueueFit::queue).findFirst().orElse(any);
    for (UnmetRequirement unmet :
        new RuleFit(site, queue, request.timeLimit())
            .unmet(QueueFit.facts(request, queues, rules))) {
      new UnmetRequirement(unmet.field(), place + "the job " + unmet.message(), unmet.remedy())
          .report(prefix, report);
    }
  }

  /** The nodes that the job could get in these queues, or else the default; empty if unknown. */
  public Set<NodeGroup> suitableNodes(List<String> names) {
    List<QueueFit> queues = names.isEmpty() ? defaults() : named(names);
    return queues.size() < names.size() || !queues.stream().allMatch(QueueFit::hasKnownNodes)
        ? Set.of()
        : queues.stream().flatMap(queue -> queue.suitable(usable)).collect(Collectors.toSet());
  }

  private boolean fits(QueueFit queue) {
    return queue.fits(usable);
  }

  /** Whether the job fits, and the queue lets a user queue all tasks of its array. */
  private boolean takes(QueueFit queue) {
    return against(queue).isEmpty();
  }

  private List<UnmetRequirement> against(QueueFit queue) {
    return Stream.concat(queue.unmet(usable).stream(), queue.tooManyJobs().stream()).toList();
  }

  private boolean hasGpus(QueueFit queue) {
    return queue.gpus().anyMatch(usable);
  }

  /**
   * The queues that may be chosen or suggested. The default comes first, and those that may need a
   * QOS come last if the job names none.
   */
  private Stream<QueueFit> eligible() {
    return all.stream()
        .filter(fit -> fit.queue().isDefault() || !fit.queue().onlyByName())
        .sorted(
            Comparator.comparing((QueueFit fit) -> !fit.queue().isDefault())
                .thenComparing(fit -> !fit.queue().qos().isEmpty() && !namesQos));
  }

  private List<QueueFit> where(Predicate<SiteQueue> wanted) {
    return all.stream().filter(fit -> wanted.test(fit.queue())).toList();
  }
}
