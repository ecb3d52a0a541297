package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.ParallelEnvironment;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Chooses the parallel environment. Grid Engine has no option for nodes: only an environment's rule
 * decides where slots go.
 */
final class SlotChoice {
  private static final String NAMED = "gridengine.parallelEnvironment";
  private static final String ONE_NODE = "$pe_slots";
  private static final int MOST_SLOTS = 9_999_999;

  /** How well a rule gives the job its shape, the best first. */
  private enum Fit {
    EXACT,
    /** Right, but the job could have started on more layouts than this. */
    NARROW,
    /** The job gets its slots, in a layout that nothing promises. */
    LOOSE,
    NONE
  }

  private final JobSpec job;
  private final Site site;
  private final Report report;
  private final int cpus;
  private final OptionalInt nodes;
  private final int count;

  /** The job's number of nodes must not be a range. */
  SlotChoice(JobSpec job, Site site, Report report) {
    Resources asked = job.resources();
    this.job = job;
    this.site = site;
    this.report = report;
    this.cpus = asked.cpusPerTask().orElse(1);
    this.nodes = ResourceMath.nodes(asked);
    long slots = (long) ResourceMath.tasks(asked).orElseThrow() * cpus;
    if (slots > MOST_SLOTS) {
      report.error(
          CoreCode.INVALID_VALUE,
          "resources",
          "the job needs " + slots + " slots, and Grid Engine counts to " + MOST_SLOTS,
          "ask for fewer tasks or CPUs");
    }
    this.count = (int) Math.min(slots, MOST_SLOTS);
  }

  Slots choose() {
    Optional<String> named = Extensions.of(job).parallelEnvironment();
    List<ParallelEnvironment> listed = Extensions.of(site).parallelEnvironments();
    if (named.isPresent()) {
      return named(named.get(), listed);
    } else if (count == 1) {
      return new Slots(Optional.empty(), 1, nodes);
    } else if (listed.isEmpty()) {
      return guess();
    }
    ParallelEnvironment best =
        Collections.min(
            listed,
            Comparator.comparing((ParallelEnvironment one) -> obstacle(one).isPresent())
                .thenComparing(one -> !one.controlsSlaves() && !isOneNode(one))
                .thenComparing(this::fit)
                .thenComparing(one -> !one.allocationRule().equals(preferredRule())));
    return in(best, "resources");
  }

  private Slots named(String name, List<ParallelEnvironment> listed) {
    Optional<ParallelEnvironment> known =
        listed.stream().filter(one -> one.name().equals(name)).findFirst();
    if (known.isPresent()) {
      return in(known.get(), NAMED);
    }
    List<String> names = listed.stream().map(ParallelEnvironment::name).toList();
    SiteFit.checkListed(NAMED, "parallel environment", name, names, site, report);
    if (nodes.orElse(1) > 1) {
      warnOfLayout(name, NAMED);
    }
    return new Slots(Optional.of(name), count, nodes);
  }

  private Slots guess() {
    String name = nodes.orElse(2) == 1 ? "smp" : "mpi";
    Extensions.warnOfGuess("resources", "-pe " + name, "parallelEnvironments", report);
    if (nodes.orElse(1) > 1) {
      warnOfLayout(name, "resources");
    }
    return new Slots(Optional.of(name), count, nodes);
  }

  private Slots in(ParallelEnvironment environment, String field) {
    String name = environment.name();
    Optional<String> obstacle = obstacle(environment);
    if (obstacle.isPresent()) {
      report.error(
          CoreCode.SITE_LIMIT,
          field,
          "the job needs %s, but %s %s %s"
              .formatted(
                  shape(),
                  field.equals(NAMED)
                      ? "the parallel environment"
                      : "no parallel environment suits:",
                  name,
                  obstacle.get()),
          "ask for a shape that one of the site's gridengine.parallelEnvironments gives");
    } else if (fit(environment) == Fit.LOOSE) {
      warnOfLayout(name, field);
    }
    if (!environment.controlsSlaves() && !isOneNode(environment)) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          field,
          name
              + " has control_slaves FALSE, so Grid Engine starts no task on the job's other nodes",
          "ask for one node, or name another " + NAMED);
    }
    int slots = slots(environment);
    OptionalInt fixed = fixed(environment);
    return new Slots(
        Optional.of(name),
        slots,
        fixed.isPresent()
            ? OptionalInt.of(Math.max(1, slots / fixed.getAsInt()))
            : isOneNode(environment) ? OptionalInt.of(1) : nodes);
  }

  /** Why the job could never start there, or not as it asks. */
  private Optional<String> obstacle(ParallelEnvironment environment) {
    if (fit(environment) == Fit.NONE) {
      return Optional.of("has the allocation rule " + environment.allocationRule());
    } else if (slots(environment) > environment.maxSlots().orElse(MOST_SLOTS)) {
      return Optional.of("has only " + environment.maxSlots().orElse(MOST_SLOTS) + " slots");
    }
    List<String> queues = environment.queues();
    return queues.isEmpty()
            || job.queues().isEmpty()
            || job.queues().stream()
                .map(SiteFit::clusterQueue)
                .anyMatch(queue -> queues.contains(queue) || SiteFit.isPattern(queue))
        ? Optional.empty()
        : Optional.of("is only in the queues " + String.join(", ", queues));
  }

  private Fit fit(ParallelEnvironment environment) {
    OptionalInt fixed = fixed(environment);
    if (environment.allocationRule().equals(ONE_NODE)) {
      if (nodes.isPresent()) {
        return nodes.getAsInt() == 1 ? Fit.EXACT : Fit.NONE;
      }
      return count <= mostCpus() ? Fit.NARROW : Fit.NONE;
    } else if (fixed.isEmpty()) {
      if (count == 1 || (nodes.isEmpty() && cpus == 1)) {
        return Fit.EXACT;
      }
      // Threads cannot use slots on another node.
      boolean isOneTask =
          count == cpus
              && site.nodeGroups().stream().mapToInt(group -> group.count().orElse(2)).sum() != 1;
      return isOneTask && Extensions.of(job).parallelEnvironment().isEmpty() ? Fit.NONE : Fit.LOOSE;
    }
    int each = fixed.getAsInt();
    if (nodes.isPresent()) {
      return each == slotsPerNode() ? Fit.EXACT : Fit.NONE;
    }
    boolean tooManyNodes = count / each > mostNodes();
    return each % cpus == 0 && count % each == 0 && !tooManyNodes ? Fit.NARROW : Fit.NONE;
  }

  /** A fixed rule gives each node as many, so the last may have slots to spare. */
  private int slots(ParallelEnvironment environment) {
    return fixed(environment).isPresent() && nodes.isPresent()
        ? (int) Math.min(MOST_SLOTS, (long) slotsPerNode() * nodes.getAsInt())
        : count;
  }

  private int slotsPerNode() {
    int tasks = count / cpus;
    int even = (tasks - 1) / nodes.orElseThrow() + 1;
    return Math.min(tasks, job.resources().tasksPerNode().orElse(even)) * cpus;
  }

  private String preferredRule() {
    if (nodes.isEmpty()) {
      return cpus == 1 ? "$fill_up" : ONE_NODE;
    }
    return nodes.getAsInt() == 1 ? ONE_NODE : cpus == 1 ? "$round_robin" : "$fill_up";
  }

  private boolean isOneNode(ParallelEnvironment environment) {
    return environment.allocationRule().equals(ONE_NODE) || fixed(environment).orElse(1) >= count;
  }

  private long mostCpus() {
    return site.nodeGroups().stream()
        .mapToLong(group -> group.cpus().orElse(MOST_SLOTS))
        .max()
        .orElse(MOST_SLOTS);
  }

  private long mostNodes() {
    return site.nodeGroups().isEmpty() || site.partial()
        ? MOST_SLOTS
        : site.nodeGroups().stream().mapToLong(group -> group.count().orElse(MOST_SLOTS)).sum();
  }

  private static OptionalInt fixed(ParallelEnvironment environment) {
    String rule = environment.allocationRule();
    return rule.startsWith("$") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(rule));
  }

  private String shape() {
    if (nodes.isEmpty()) {
      return count + " slots in groups of " + cpus;
    }
    return slotsPerNode()
        + (nodes.getAsInt() == 1
            ? " slots on one node"
            : " slots on each of " + nodes.getAsInt() + " nodes");
  }

  private String oneNodeRemedy() {
    return Extensions.of(site).parallelEnvironments().stream()
        .filter(one -> fit(one) == Fit.EXACT && obstacle(one).isEmpty())
        .findFirst()
        .map(one -> "set " + NAMED + " to " + one.name() + ", which keeps the slots on one node")
        .orElse("use a parallel environment that keeps the slots on one node, often named smp");
  }

  private void warnOfLayout(String name, String field) {
    report.warning(
        CoreCode.NOT_ENFORCED,
        field,
        "the job asks for " + shape() + ", but " + name + " may place them otherwise",
        nodes.orElse(2) == 1
            ? oneNodeRemedy()
            : "ask only for tasks, or list a parallel environment in the site whose allocation rule"
                + " is "
                + (nodes.isEmpty() ? cpus : slotsPerNode()));
  }
}
