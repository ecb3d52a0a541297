package dev.jobwright.core.internal.site;

import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.JobFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Checks a request against one queue's nodes and limits, on any scheduler. Wherever a method takes
 * {@code usable}, that says which GPUs the job can use.
 */
public final class QueueFit {
  private final SiteQueue queue;
  private final NodeFit nodes;
  private final QueueRequest request;
  private final List<UnmetRequirement> againstRules;
  private final Optional<UnmetRequirement> tooManyJobs;

  QueueFit(Site site, NodeFit nodes, QueueChoice.Rules scheduler) {
    this.queue = nodes.queue();
    this.nodes = nodes;
    this.request = scheduler.requestOf(queue);
    this.againstRules =
        site.rules().isEmpty()
            ? List.of()
            : new RuleFit(site, queue, request.timeLimit())
                .unmet(facts(request, List.of(queue.name()), scheduler));
    this.tooManyJobs = overLimit(site, scheduler);
  }

  /** A limit that holds in every queue is no reason to choose another. */
  private Optional<UnmetRequirement> overLimit(Site site, QueueChoice.Rules scheduler) {
    return site.rules().stream()
        .filter(rule -> rule.maxQueuedJobs().isPresent() && !rule.when().queues().isEmpty())
        .filter(rule -> facts(request, List.of(queue.name()), scheduler).meet(rule.when()))
        .map(rule -> rule.maxQueuedJobs().getAsInt())
        .min(Comparator.naturalOrder())
        .filter(most -> scheduler.jobs() > most)
        .map(
            most ->
                new UnmetRequirement(
                    "array",
                    "has " + scheduler.jobs() + " tasks in its array; a user may queue " + most,
                    "submit it in runs of " + most));
  }

  /** It is not among the {@link #unmet}, since the run as a whole is checked against it. */
  Optional<UnmetRequirement> tooManyJobs() {
    return tooManyJobs;
  }

  boolean asksForGpus() {
    return request.resources().gpus().isPresent();
  }

  static JobFacts facts(QueueRequest request, List<String> queues, QueueChoice.Rules scheduler) {
    JobFacts job = JobFacts.of(request.resources(), queues, scheduler.qos());
    if (!scheduler.knowsSize()) {
      return job.withUnknownSize();
    }
    return scheduler.takesUsualCpus() ? job : job.withUnknownCpus();
  }

  SiteQueue queue() {
    return queue;
  }

  public boolean hasKnownNodes() {
    return !nodes.groups().isEmpty();
  }

  /** The kinds of GPU on those nodes that meet the scheduler's own requirements. */
  public Stream<NodeGpus> gpus() {
    return nodes.groups().stream()
        .filter(
            group ->
                request.nodeRequirements().stream()
                    .allMatch(requirement -> requirement.metBy().test(group)))
        .flatMap(group -> group.gpus().stream());
  }

  public boolean fits(Predicate<NodeGpus> usable) {
    return unmet(usable).isEmpty();
  }

  Stream<NodeGroup> suitable(Predicate<NodeGpus> usable) {
    return nodes.suitable(request.resources(), usable, request.nodeRequirements());
  }

  List<UnmetRequirement> unmet(Predicate<NodeGpus> usable) {
    List<UnmetRequirement> found =
        new ArrayList<>(nodes.unmet(request.resources(), usable, request.nodeRequirements()));
    found.addAll(request.objections());
    Stream.of(time(), fewestNodes()).flatMap(Optional::stream).forEach(found::add);
    Optional<UnmetRequirement> memory = memory();
    if (memory.isPresent()) {
      // Of the nodes' size and the queue's limit, only the lower names a value that would fit.
      Predicate<UnmetRequirement> ofNodes = other -> other.field().equals(memory.get().field());
      if (hasNodeAsLargeAsItsLimit()) {
        found.removeIf(ofNodes);
      }
      if (found.stream().noneMatch(ofNodes)) {
        found.add(memory.get());
      }
    }
    // A rule narrows its queue's limit, so it names the value that would fit.
    for (UnmetRequirement narrower : againstRules) {
      found.removeIf(wider -> wider.field().equals(narrower.field()));
      found.add(narrower);
    }
    return found;
  }

  private Optional<UnmetRequirement> time() {
    if (queue.maxTime().isEmpty()) {
      return Optional.empty();
    }
    TimeLimit most = TimeLimit.of(queue.maxTime().get());
    return request
        .timeLimit()
        .filter(
            limit ->
                limit
                    .duration()
                    .map(time -> time.compareTo(queue.maxTime().get()) > 0)
                    .orElse(true))
        .map(
            limit ->
                new UnmetRequirement(
                    "resources.time",
                    "asks for the time " + limit + "; the most is " + most,
                    "set time to " + most));
  }

  private Optional<UnmetRequirement> fewestNodes() {
    int least = queue.minNodes().orElse(1);
    int asked = NodeFit.mostNodes(request.resources()).orElse(least);
    return asked >= least
        ? Optional.empty()
        : Optional.of(
            new UnmetRequirement(
                "resources.nodes",
                "asks for " + asked + " of its nodes; the least is " + least,
                "set nodes to " + least));
  }

  /** Memory per GPU is not checked against this limit, since Slurm does not apply it there. */
  private Optional<UnmetRequirement> memory() {
    Resources asked = request.resources();
    if (queue.maxMemoryPerNode().isEmpty() || asked.memory().isEmpty()) {
      return Optional.empty();
    }
    Memory limit = queue.maxMemoryPerNode().get();
    MemoryRequest memory = asked.memory().get();
    boolean perCpu = memory.scope() == MemoryRequest.Scope.CPU;
    long units = perCpu ? cpusOnFullestNode(asked) : 1;
    Memory most = Memory.ofMebibytes(Math.max(1, limit.toMebibytes() / units));
    long wanted = memory.amount().map(Memory::toMebibytes).orElseGet(this::leastNodeMemory);
    return memory.scope() == MemoryRequest.Scope.GPU || wanted <= most.toMebibytes()
        ? Optional.empty()
        : Optional.of(
            new UnmetRequirement(
                perCpu ? "resources.memoryPerCpu" : "resources.memory",
                "asks for "
                    + memory.amount().map(Memory::toString).orElse("all")
                    + (perCpu ? " for each of " + units + " CPUs" : " of memory")
                    + " on a node; the most is "
                    + most,
                "ask for " + most));
  }

  private boolean hasNodeAsLargeAsItsLimit() {
    long limit = queue.maxMemoryPerNode().orElseThrow().toMebibytes();
    return nodes.groups().stream()
        .flatMap(group -> group.memory().stream())
        .anyMatch(memory -> memory.toMebibytes() >= limit);
  }

  private long leastNodeMemory() {
    return nodes.groups().stream()
        .mapToLong(group -> group.memory().map(Memory::toMebibytes).orElse(0L))
        .min()
        .orElse(0);
  }

  private static long cpusOnFullestNode(Resources asked) {
    int spread =
        (asked.tasks().orElse(1) - 1) / NodeFit.mostNodes(asked).orElse(Integer.MAX_VALUE) + 1;
    return (long) Math.max(spread, asked.tasksPerNode().orElse(1)) * asked.cpusPerTask().orElse(1);
  }
}
