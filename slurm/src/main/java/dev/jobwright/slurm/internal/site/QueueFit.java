package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.NodeFit;
import dev.jobwright.core.internal.site.NodeRequirement;
import dev.jobwright.core.internal.site.UnmetRequirement;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.Constraint;
import dev.jobwright.slurm.internal.option.GresItem;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds one component against one partition: its limits, and Slurm's own needs of its nodes. */
final class QueueFit {
  private final ComponentRequest request;
  private final SlurmSite slurm;
  private final SiteQueue queue;
  private final NodeFit nodes;
  private final List<NodeRequirement> needs = new ArrayList<>();

  QueueFit(ComponentRequest request, NodeFit nodes, Site site) {
    this.request = request;
    this.slurm = SlurmExtensions.site(site);
    this.queue = nodes.queue();
    this.nodes = nodes;
    // A partial site need not list features and generic resources.
    if (!site.partial()) {
      request.constraint().flatMap(Constraint::requirement).ifPresent(needs::add);
      request.gres().ifPresent(this::addGres);
    }
    queue.maxMemoryPerCpu().ifPresent(this::addCpusForMemory);
  }

  SiteQueue queue() {
    return queue;
  }

  boolean hasKnownNodes() {
    return !nodes.groups().isEmpty();
  }

  /** The kinds of GPU on the nodes that the job's constraint and generic resources leave. */
  Stream<NodeGpus> gpus() {
    return nodes.groups().stream()
        .filter(group -> needs.stream().allMatch(requirement -> requirement.metBy().test(group)))
        .flatMap(group -> group.gpus().stream());
  }

  Stream<NodeGroup> suitable(Predicate<NodeGpus> usable) {
    return nodes.suitable(request.minimum(), usable, needs);
  }

  boolean fits(Predicate<NodeGpus> usable) {
    return unmet(usable).isEmpty();
  }

  List<UnmetRequirement> unmet(Predicate<NodeGpus> usable) {
    List<UnmetRequirement> found = new ArrayList<>(nodes.unmet(request.minimum(), usable, needs));
    Stream.of(qos(), time(), fewestNodes(), memory()).flatMap(Optional::stream).forEach(found::add);
    return found;
  }

  private void addGres(RenderedOption gres) {
    for (GresItem asked : GresItem.list(ComponentRequest.text(gres))) {
      needs.add(
          NodeRequirement.atLeast(
              asked.count(),
              asked::on,
              most ->
                  new UnmetRequirement(
                      gres.field(),
                      "asks for "
                          + asked.count()
                          + " "
                          + Report.quote(asked.name())
                          + " on a node; "
                          + (most == 0 ? "no node has any" : "the most is " + most),
                      most == 0 ? "check the name, or leave it out" : "ask for " + most)));
    }
  }

  /** Slurm meets a limit of memory per CPU by giving the job more CPUs, which a node must have. */
  private void addCpusForMemory(Memory perCpu) {
    Resources asked = request.minimum();
    Optional<MemoryRequest> memory = asked.memory();
    Optional<Memory> amount = memory.flatMap(MemoryRequest::amount);
    if (amount.isEmpty() || memory.orElseThrow().scope() == MemoryRequest.Scope.GPU) {
      return;
    }
    boolean perNode = memory.orElseThrow().scope() == MemoryRequest.Scope.NODE;
    long units =
        perNode ? 1 : (long) asked.tasksPerNode().orElse(1) * asked.cpusPerTask().orElse(1);
    long factor = (amount.get().toMebibytes() - 1) / perCpu.toMebibytes() + 1;
    if (factor > 1) {
      needs.add(
          NodeRequirement.atLeast(
              factor,
              group ->
                  Math.min(
                          group.cpus().orElse(Integer.MAX_VALUE),
                          queue.maxCpusPerNode().orElse(Integer.MAX_VALUE))
                      / units,
              most ->
                  new UnmetRequirement(
                      perNode ? "resources.memory" : "resources.memoryPerCpu",
                      "asks for "
                          + amount.get()
                          + ", which takes more CPUs than a node has at "
                          + perCpu
                          + " for each",
                      "ask for " + Memory.ofMebibytes(Math.max(1, most) * perCpu.toMebibytes()))));
    }
  }

  private Optional<UnmetRequirement> qos() {
    return request
        .qos()
        .or(slurm::defaultQos)
        .filter(qos -> !queue.qos().isEmpty() && !SiteNames.anyListed(qos, queue.qos()))
        .map(
            qos ->
                new UnmetRequirement(
                    "qos",
                    "has the QOS " + Report.quote(qos) + ", which is not admitted",
                    "set qos to " + String.join(" or ", queue.qos())));
  }

  private Optional<UnmetRequirement> time() {
    // A reservation may outlast the partition's limit, and --time-min lets Slurm shorten the job.
    if (queue.maxTime().isEmpty() || request.hasReservation() || request.hasNative("time-min")) {
      return Optional.empty();
    }
    TimeLimit most = TimeLimit.of(queue.maxTime().get());
    return request
        .resources()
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
    int asked = NodeFit.mostNodes(request.minimum()).orElse(least);
    return asked >= least
        ? Optional.empty()
        : Optional.of(
            new UnmetRequirement(
                "resources.nodes",
                "asks for " + asked + " of its nodes; the least is " + least,
                "set nodes to " + least));
  }

  /** Slurm applies this limit to memory per node and per CPU, but not per GPU. */
  private Optional<UnmetRequirement> memory() {
    Resources asked = request.minimum();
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
