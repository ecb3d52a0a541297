package dev.jobwright.core.internal.site;

import static dev.jobwright.core.internal.model.JobFacts.count;

import dev.jobwright.core.CountRange;
import dev.jobwright.core.JobCondition;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.JobFacts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Checks a request against the limits of a site's rules, within one queue. */
public final class RuleFit {
  private static final Duration FOREVER = Duration.ofSeconds(Long.MAX_VALUE);

  /**
   * A limit that is passed. Of those that concern one field, the largest excess is the tightest.
   */
  private record Breach(SiteRule rule, long excess, String field, String message, String remedy) {}

  private final Site site;
  private final SiteQueue queue;
  private final Optional<TimeLimit> time;

  RuleFit(Site site, SiteQueue queue, Optional<TimeLimit> time) {
    this.site = site;
    this.queue = queue;
    this.time = time;
  }

  /** For a scheduler that has no queues. */
  public static RuleFit anywhere(Site site, Optional<TimeLimit> time) {
    return new RuleFit(site, SiteQueue.builder(site.name()).build(), time);
  }

  /** The tightest limit that is passed in each field. */
  public List<UnmetRequirement> unmet(JobFacts job) {
    Map<String, Breach> tightest = new LinkedHashMap<>();
    for (Breach breach : breaches(job)) {
      tightest.merge(breach.field(), breach, (a, b) -> b.excess() > a.excess() ? b : a);
    }
    return tightest.values().stream()
        .map(
            breach ->
                new UnmetRequirement(
                    breach.field(),
                    breach.message() + JobFacts.describe(breach.rule().when(), false),
                    breach.remedy() + waysRound(breach.rule().when(), job)))
        .toList();
  }

  private List<Breach> breaches(JobFacts job) {
    List<Breach> found = new ArrayList<>();
    for (SiteRule rule : site.rules()) {
      if (job.meet(rule.when())) {
        time.ifPresent(asked -> addTime(rule, asked, found));
        addSize(rule, job, found);
        rule.maxMemoryPerNode().ifPresent(most -> addMemory(rule, job, most, found));
      }
    }
    return found;
  }

  private static void addTime(SiteRule rule, TimeLimit asked, List<Breach> found) {
    Duration length = asked.duration().orElse(FOREVER);
    rule.maxTime()
        .filter(most -> length.compareTo(most) > 0)
        .ifPresent(most -> found.add(time(rule, asked, "most", most)));
    rule.minTime()
        .filter(least -> length.compareTo(least) < 0)
        .ifPresent(least -> found.add(time(rule, asked, "least", least)));
  }

  private static Breach time(SiteRule rule, TimeLimit asked, String end, Duration limit) {
    return new Breach(
        rule,
        asked.duration().orElse(FOREVER).minus(limit).abs().toSeconds(),
        "resources.time",
        "asks for the time " + asked + "; the " + end + " is " + TimeLimit.of(limit),
        "set time to " + TimeLimit.of(limit));
  }

  private static void addSize(SiteRule rule, JobFacts job, List<Breach> found) {
    long nodes = job.nodes().most();
    int least = rule.minNodes().orElse(0);
    if (nodes < least) {
      found.add(
          new Breach(
              rule,
              least - nodes,
              "resources.nodes",
              "asks for " + count(nodes, "node") + "; the least is " + least,
              "set nodes to " + least));
    }
    rule.maxNodes().ifPresent(most -> over(rule, job.nodes(), most, "node", found));
    rule.maxCpus().ifPresent(most -> over(rule, job.cpus(), most, "CPU", found));
    long onNode = (job.cpus().least() + nodes - 1) / nodes;
    int perNode = rule.maxCpusPerNode().orElse(Integer.MAX_VALUE);
    if (onNode > perNode) {
      found.add(
          new Breach(
              rule,
              onNode - perNode,
              "resources.cpusPerTask",
              "asks for " + onNode + " CPUs on a node; the most is " + perNode,
              "ask for " + perNode + " on a node, counting all its tasks"));
    }
    rule.maxGpus().ifPresent(most -> over(rule, job.gpus(), most, "GPU", found));
  }

  private static void addMemory(SiteRule rule, JobFacts job, Memory limit, List<Breach> found) {
    Optional<Memory> amount = job.memory().flatMap(MemoryRequest::amount);
    if (amount.isEmpty()) {
      return;
    }
    MemoryRequest.Scope scope = job.memory().orElseThrow().scope();
    long nodes = job.nodes().most();
    long inAll =
        switch (scope) {
          case NODE -> nodes;
          case CPU -> job.cpus().least();
          case GPU -> job.gpus().least();
        };
    long units = Math.max(1, (inAll + nodes - 1) / nodes);
    Memory most = Memory.ofMebibytes(Math.max(1, limit.toMebibytes() / units));
    long excess = amount.get().toMebibytes() - most.toMebibytes();
    if (excess > 0) {
      boolean perNode = scope == MemoryRequest.Scope.NODE;
      String each = perNode ? " of memory" : " for each of " + count(units, scope.name());
      found.add(
          new Breach(
              rule,
              excess,
              switch (scope) {
                case NODE -> "resources.memory";
                case CPU -> "resources.memoryPerCpu";
                case GPU -> "resources.memoryPerGpu";
              },
              "asks for " + amount.get() + each + " on a node; the most is " + most,
              "ask for " + most));
    }
  }

  private static void over(
      SiteRule rule, JobFacts.Span asked, int most, String unit, List<Breach> found) {
    if (asked.least() > most) {
      found.add(
          new Breach(
              rule,
              asked.least() - most,
              switch (unit) {
                case "node" -> "resources.nodes";
                case "CPU" -> "resources";
                default -> "gpus";
              },
              "asks for " + count(asked.least(), unit) + "; the most is " + most,
              most == 0 ? "leave the GPUs out" : "ask for " + count(most, unit) + " in all"));
    }
  }

  /** The nearest size, and the other QOS, with which the job would pass no limit at all. */
  private String waysRound(JobCondition when, JobFacts job) {
    List<String> ways = new ArrayList<>();
    if (when.nodes().isPresent()) {
      nearest(JobCondition::nodes, job.nodes(), n -> queueTakes(n) && fits(job.withNodes(n)))
          .ifPresent(nodes -> ways.add("ask for " + count(nodes, "node")));
    }
    if (when.cpus().isPresent()) {
      nearest(JobCondition::cpus, job.cpus(), cpus -> isCovered(cpus) && fits(job.withCpus(cpus)))
          .ifPresent(cpus -> ways.add("ask for " + count(cpus, "CPU") + " in all"));
    }
    if (!when.qos().isEmpty()) {
      List<String> others =
          site.rules().stream()
              .flatMap(rule -> rule.when().qos().stream())
              .distinct()
              .filter(qos -> queue.qos().isEmpty() || queue.qos().contains(qos))
              .filter(qos -> fits(job.withQos(qos)))
              .toList();
      ways.add(others.isEmpty() ? "use another QOS" : "set qos to " + String.join(" or ", others));
    }
    return ways.isEmpty() ? "" : ", or " + String.join(", or ", ways);
  }

  /** Limits change only at the ends of the rules' ranges, so only those are tried. */
  private Optional<Integer> nearest(
      Function<JobCondition, Optional<CountRange>> size, JobFacts.Span asked, IntPredicate fits) {
    return ranges(size)
        .flatMap(
            range -> {
              int most = range.max().orElse(range.min());
              return Stream.of(range.min() - 1, range.min(), most, most + 1);
            })
        .filter(count -> count > 0 && fits.test(count))
        .min(Comparator.comparingLong(count -> Math.abs(count - asked.least())));
  }

  /** Beyond the sizes that the rules speak of, the nodes may well be too small. */
  private boolean isCovered(int cpus) {
    return ranges(JobCondition::cpus).anyMatch(range -> cpus <= range.max().orElse(cpus));
  }

  private Stream<CountRange> ranges(Function<JobCondition, Optional<CountRange>> size) {
    return site.rules().stream().flatMap(rule -> size.apply(rule.when()).stream());
  }

  private boolean queueTakes(int nodes) {
    long present =
        NodeGroups.in(queue, site).stream()
            .mapToLong(group -> group.count().orElse(Integer.MAX_VALUE))
            .sum();
    return nodes >= queue.minNodes().orElse(1)
        && nodes <= queue.maxNodes().orElse(nodes)
        && (present == 0 || nodes <= present);
  }

  private boolean fits(JobFacts job) {
    Duration length = time.map(limit -> limit.duration().orElse(FOREVER)).orElse(Duration.ZERO);
    return length.compareTo(queue.maxTime().orElse(FOREVER)) <= 0 && breaches(job).isEmpty();
  }
}
