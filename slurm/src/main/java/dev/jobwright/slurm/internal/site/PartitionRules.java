package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuChoice;
import dev.jobwright.core.internal.site.NodeRequirement;
import dev.jobwright.core.internal.site.QueueChoice;
import dev.jobwright.core.internal.site.QueueRequest;
import dev.jobwright.core.internal.site.UnmetRequirement;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.Constraint;
import dev.jobwright.slurm.internal.option.GresItem;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What Slurm adds to the checks of a queue: features, generic resources, QOS and memory per CPU.
 */
final class PartitionRules implements QueueChoice.Rules {
  private final ComponentRequest request;
  private final Site site;
  private final SlurmSite slurm;
  private final Optional<GpuChoice> gpus;
  private final long jobs;

  PartitionRules(ComponentRequest request, Site site) {
    this(request, site, 1);
  }

  PartitionRules(ComponentRequest request, Site site, long jobs) {
    this.jobs = jobs;
    this.request = request;
    this.site = site;
    this.slurm = SlurmExtensions.site(site);
    this.gpus = request.resources().gpus().map(asked -> new GpuChoice(asked, site));
  }

  QueueChoice queues() {
    return new QueueChoice(site, this, request.prefix());
  }

  /** A QOS may lift a partition's limits of time and nodes. */
  @Override
  public SiteQueue effectiveLimits(SiteQueue queue) {
    if (qos().filter(qos -> SiteNames.anyListed(qos, slurm.qosAboveLimits())).isEmpty()) {
      return queue;
    }
    SiteQueue.Builder lifted =
        SiteQueue.builder(queue.name())
            .isDefault(queue.isDefault())
            .onlyByName(queue.onlyByName())
            .nodes(queue.nodes().toArray(String[]::new))
            .qos(queue.qos());
    queue.maxCpusPerNode().ifPresent(lifted::maxCpusPerNode);
    queue.maxMemoryPerNode().ifPresent(lifted::maxMemoryPerNode);
    queue.maxMemoryPerCpu().ifPresent(lifted::maxMemoryPerCpu);
    return lifted.build();
  }

  @Override
  public QueueRequest requestOf(SiteQueue queue) {
    List<NodeRequirement> requirements = new ArrayList<>();
    // A partial site need not list features and generic resources.
    if (!site.partial()) {
      request.constraint().flatMap(Constraint::requirement).ifPresent(requirements::add);
      request.gres().ifPresent(gres -> addGres(gres, requirements));
    }
    queue.maxMemoryPerCpu().ifPresent(perCpu -> addCpusForMemory(perCpu, queue, requirements));
    // A reservation may outlast the partition's limit, and --time-min lets Slurm shorten the job.
    boolean mayExceedTime = request.hasReservation() || request.hasNative("time-min");
    return new QueueRequest(
        request.minimum(),
        mayExceedTime ? Optional.empty() : request.resources().timeLimit(),
        requirements,
        unadmittedQos(queue).stream().toList());
  }

  @Override
  public boolean canUse(NodeGpus kind) {
    return gpus.map(choice -> choice.allows(kind)).orElse(true);
  }

  @Override
  public boolean asksForNativeGpus() {
    return request.resources().gpus().isEmpty() && request.asksForGpus();
  }

  @Override
  public long jobs() {
    return jobs;
  }

  @Override
  public boolean namesQos() {
    return request.qos().isPresent();
  }

  @Override
  public Optional<String> qos() {
    return request.qos().or(slurm::defaultQos);
  }

  @Override
  public boolean knowsSize() {
    return !request.hasNative("nodes|nodelist|nodefile|overcommit|ntasks.*|cpus-per-.*|gpus.*")
        && (request.resources().gpus().isPresent() || !request.asksForGpus());
  }

  @Override
  public boolean takesUsualCpus() {
    return request.options().hint().isEmpty()
        && request.options().tasksPerCore().isEmpty()
        && !request.hasNative("(core|thread)-spec|threads-per-core|hint|extra-node-info");
  }

  private static void addGres(RenderedOption gres, List<NodeRequirement> requirements) {
    for (GresItem asked : GresItem.list(ComponentRequest.text(gres))) {
      requirements.add(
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
  private void addCpusForMemory(
      Memory perCpu, SiteQueue queue, List<NodeRequirement> requirements) {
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
      requirements.add(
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

  private Optional<UnmetRequirement> unadmittedQos(SiteQueue queue) {
    return qos()
        .filter(qos -> !queue.qos().isEmpty() && !SiteNames.anyListed(qos, queue.qos()))
        .map(
            qos ->
                new UnmetRequirement(
                    "qos",
                    "has the QOS " + Report.quote(qos) + ", which is not admitted",
                    "set qos to " + String.join(" or ", queue.qos())));
  }
}
