package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuChoice;
import dev.jobwright.core.internal.site.GpuFit;
import dev.jobwright.core.internal.site.NodeCount;
import dev.jobwright.core.internal.site.NodeRequirement;
import dev.jobwright.core.internal.site.QueueChoice;
import dev.jobwright.core.internal.site.QueueFit;
import dev.jobwright.core.internal.site.QueueRequest;
import dev.jobwright.core.internal.site.RequiredFields;
import dev.jobwright.core.internal.site.SiteNotice;
import dev.jobwright.pbs.PbsSite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses a job's queue, nodes and GPU type. PBS accepts a job that can never run and keeps it
 * waiting, so that is refused here as far as the site tells.
 */
final class SiteFit {
  private final JobSpec job;
  private final Site site;
  private final PbsSite pbs;
  private final Report report;

  private record Rules(JobSpec job, Resources asked, Site site) implements QueueChoice.Rules {
    @Override
    public SiteQueue effectiveLimits(SiteQueue queue) {
      return queue;
    }

    @Override
    public QueueRequest requestOf(SiteQueue queue) {
      NativeSize own = new NativeSize(job, site, queue);
      return new QueueRequest(
          asked, asked.timeLimit().or(own::admittedTime), ofChunks(), own.unmet());
    }

    /** What the native resources of a chunk need of its node. */
    private List<NodeRequirement> ofChunks() {
      String field = "pbs.chunkResources.";
      Map<String, String> chunk = PbsExtensions.options(job).chunkResources();
      List<NodeRequirement> all = new ArrayList<>();
      String memory = chunk.getOrDefault("mem", "").toUpperCase(Locale.ROOT);
      if (memory.matches("[1-9]\\d{0,5}[MGT]B")) {
        all.add(
            NodeRequirement.memory(
                field + "mem", Memory.parse(memory.replace("B", "")).toMebibytes()));
      }
      String gpus = chunk.getOrDefault("ngpus", "");
      if (gpus.matches("\\d{1,9}")) {
        all.add(NodeRequirement.gpus(field + "ngpus", Long.parseLong(gpus)));
      }
      Optional.ofNullable(chunk.get("host"))
          .flatMap(host -> NodeRequirement.hosts(field + "host", List.of(host), site))
          .ifPresent(all::add);
      return all;
    }

    @Override
    public boolean canUse(NodeGpus gpus) {
      return asked.gpus().map(wanted -> new GpuChoice(wanted, site).allows(gpus)).orElse(true);
    }

    @Override
    public Optional<String> qos() {
      return job.qos();
    }

    @Override
    public boolean knowsSize() {
      return !new PbsPlatform(job).hidesTaskCount();
    }

    @Override
    public long jobs() {
      return QueueLimit.count(job);
    }

    @Override
    public boolean namesQos() {
      return job.qos().isPresent();
    }
  }

  private SiteFit(JobSpec job, Site site, Report report) {
    this.job = job;
    this.site = site;
    this.pbs = PbsExtensions.site(site);
    this.report = report;
  }

  /** The job with at most one queue, and with resources that chunks can express. */
  static JobSpec fit(JobSpec job, Site site, Report report) {
    return new SiteFit(job, site, report).fit();
  }

  private JobSpec fit() {
    SiteNotice.add(site, report);
    job.resources().gpus().ifPresent(gpus -> GpuFit.checkRequest("", gpus, site, report));

    QueueChoice open = choice(job.resources());
    Optional<String> queue = queue(open);
    List<String> names = queue.or(this::nativeQueue).stream().toList();
    JobSpec placed = job.toBuilder().queue(names.toArray(String[]::new)).build();
    QueueLimit.check(placed, site, report);
    RequiredFields.check(placed, site, field -> NativeOptions.give(field, job), report);
    Collection<NodeGroup> groups =
        open.suitableNodes(site.queues().isEmpty() ? List.of(site.name()) : names);
    boolean needsCount = pbs.wholeNodes() || NodeCount.countsByNode(job.resources());
    Resources asked =
        withAllMemory(NodeCount.fix(job.resources(), groups, "PBS", needsCount, report), groups);

    QueueChoice fixed = choice(asked);
    List<QueueFit> candidates = candidates(fixed, names);
    if (candidates.isEmpty()) {
      fixed.checkRules(names, report);
    }
    boolean fits = candidates.isEmpty() || fixed.checkAnyFits(candidates, report);
    if (fits && asked.gpus().isPresent()) {
      asked = asked.toBuilder().gpus(gpus(asked.gpus().orElseThrow(), candidates)).build();
    }
    return job.toBuilder().resources(asked).queue(queue.stream().toArray(String[]::new)).build();
  }

  private QueueChoice choice(Resources asked) {
    return new QueueChoice(site, new Rules(job, asked, site), "");
  }

  private Optional<String> nativeQueue() {
    return Optional.ofNullable(PbsExtensions.options(job).options().get("q"));
  }

  private Optional<String> queue(QueueChoice choice) {
    if (job.queues().isEmpty()) {
      return job.resources().gpus().isPresent()
              && !site.queues().isEmpty()
              && nativeQueue().isEmpty()
          ? choice.chooseForGpus(report)
          : Optional.empty();
    }
    List<String> fitting = choice.withoutUnfit(job.queues(), report);
    if (fitting.size() > 1) {
      report.warning(
          CoreCode.IGNORED,
          "queue",
          "PBS takes one queue, so the job goes to " + fitting.get(0),
          "name one queue, which may be a routing queue");
    }
    return Optional.of(fitting.get(0));
  }

  /** The queues to check the job against; none if the site does not tell where it will run. */
  private List<QueueFit> candidates(QueueChoice choice, List<String> names) {
    if (site.queues().isEmpty()) {
      return choice.all();
    } else if (names.isEmpty()) {
      boolean gpus = job.resources().gpus().isPresent();
      if (site.partial() && (gpus || choice.defaults().isEmpty())) {
        return List.of();
      }
      return choice.defaults().isEmpty()
          ? choice.all()
          : gpus ? choice.defaultsOrThoseWithGpus() : choice.defaults();
    }
    List<QueueFit> named = choice.named(names);
    // A reservation is a queue that comes and goes, and @ names another server.
    if (named.isEmpty() && !site.partial() && !names.get(0).matches("[RSM]\\d+|.*@.*")) {
      report.error(
          CoreCode.SITE_LIMIT,
          job.queues().isEmpty() ? "pbs.options.q" : "queue",
          site.name() + " has no queue " + Report.quote(names.get(0)),
          "use one of " + String.join(", ", site.queues().stream().map(SiteQueue::name).toList()));
    }
    return named;
  }

  /**
   * Turns "all memory" into an amount. PBS has no such request, and a site's default may be small.
   */
  private Resources withAllMemory(Resources asked, Collection<NodeGroup> groups) {
    if (pbs.wholeNodes() || asked.memory().filter(all -> all.amount().isEmpty()).isEmpty()) {
      return asked;
    }
    Optional<Memory> least =
        groups.stream().flatMap(group -> group.memory().stream()).min(Comparator.naturalOrder());
    if (least.isEmpty()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "resources.memory",
          "PBS has no request for all memory; the job gets whole nodes, with the site's default"
              + " limit",
          "give an amount, or use a site that describes its nodes");
    }
    return least.map(all -> asked.toBuilder().memory(all).exclusive(true).build()).orElse(asked);
  }

  private GpuRequest gpus(GpuRequest asked, List<QueueFit> queues) {
    GpuChoice choice = new GpuChoice(asked, site);
    List<NodeGpus> offered = queues.stream().flatMap(QueueFit::gpus).toList();
    boolean selects = pbs.gpuModelResource().isPresent();
    // PBS can ask for a type only through gpuModelResource. Without it, do not report a choice.
    GpuRequest resolved =
        selects ? choice.resolve("PBS", queues, "", report) : choice.resolve(queues);
    GpuFit fit = new GpuFit(asked, site);
    boolean anyWillDo =
        offered.isEmpty()
            ? asked.model().isEmpty() && fit.unverifiedFields(NodeGpus.builder().build()).isEmpty()
            : offered.stream()
                .allMatch(gpus -> choice.allows(gpus) && fit.unverifiedFields(gpus).isEmpty());
    if (!anyWillDo && (!selects || (resolved.model().isEmpty() && site.nodeGroups().isEmpty()))) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          asked.model().isPresent() ? "gpus.model" : "gpus",
          "PBS is not told which GPUs the job needs, so it may get any",
          selects
              ? "name a model, or describe the GPUs in the site's nodes"
              : "name the resource for a GPU's model in the site's pbs.gpuModelResource");
    }
    // What is not enforced must not decide which devices a container gets.
    return selects || anyWillDo
        ? resolved
            .model()
            .map(model -> resolved.withModel(GpuChoice.type(model, site)))
            .orElse(resolved)
        : asked;
  }
}
