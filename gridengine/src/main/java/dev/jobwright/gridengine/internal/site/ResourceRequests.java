package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.gridengine.ResourceName;
import dev.jobwright.gridengine.ResourceName.Per;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * Writes time, memory, disk and GPUs as {@code -l}, each in the unit in which the site counts it.
 */
record ResourceRequests(JobSpec job, Site site, Slots slots, OptionList options, Report report) {
  /** Every cluster has this resource, and it stops no job. */
  private static final ResourceName USUAL_MEMORY = ResourceName.of("mem_free", Per.SLOT);

  private static final ResourceName USUAL_GPUS = ResourceName.of("gpu", Per.NODE);
  private static final String USUAL_EXCLUSIVE = "-l exclusive=true";
  private static final String MEMORY = "resources.memory";

  /** In MiB. start-java.sh keeps a JVM within any larger address space. */
  private static final int LEAST_FOR_JVM = 1024;

  /** Whether an amount can be worked out only from the number of nodes. */
  static boolean dependOnNodes(Resources asked, Site site) {
    GridEngineSite names = Extensions.of(site);
    boolean memory =
        asked
            .memory()
            .filter(some -> some.amount().isPresent())
            .filter(
                some ->
                    needsNodes(
                        some.scope() == MemoryRequest.Scope.NODE,
                        names.memory().orElse(USUAL_MEMORY)))
            .isPresent();
    boolean disk =
        asked.disk().isPresent() && names.disk().filter(name -> needsNodes(true, name)).isPresent();
    boolean gpus =
        asked
            .gpus()
            .filter(
                some ->
                    needsNodes(
                        some.scope() == GpuRequest.Scope.NODE, names.gpus().orElse(USUAL_GPUS)))
            .isPresent();
    return memory || disk || gpus;
  }

  private static boolean needsNodes(boolean askedPerNode, ResourceName resource) {
    return resource.per() == Per.JOB || askedPerNode != (resource.per() == Per.NODE);
  }

  void add() {
    Resources asked = job.resources();
    asked
        .timeLimit()
        .map(limit -> limit.duration().map(ResourceRequests::clock).orElse("INFINITY"))
        .ifPresent(time -> options.add("resources.time", "l", "h_rt=" + time));
    asked.memory().ifPresent(this::addMemory);
    asked.disk().ifPresent(this::addDisk);
    asked.gpus().ifPresent(this::addGpus);
    if (asked.exclusive()) {
      addExclusive("resources.exclusive");
    }
  }

  private void addExclusive(String field) {
    if (names().exclusive().isEmpty()) {
      Extensions.warnOfGuess(field, USUAL_EXCLUSIVE, "exclusive", report);
    }
    options.addText(field, names().exclusive().orElse(USUAL_EXCLUSIVE));
  }

  private void addMemory(MemoryRequest memory) {
    if (memory.amount().isEmpty()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          MEMORY,
          "Grid Engine has no word for all memory, so the job asks for its nodes alone, and any"
              + " default limit on memory stays",
          "give an amount");
      addExclusive(MEMORY);
      return;
    }
    ResourceName resource = names().memory().orElse(USUAL_MEMORY);
    double each = memory.amount().get().toMebibytes();
    double total =
        switch (memory.scope()) {
          case CPU -> each * slots.count();
          case NODE -> each * nodes(MEMORY, resource, Per.NODE);
          case GPU -> each * gpusInAll(MEMORY, resource);
        };
    Per given = memory.scope() == MemoryRequest.Scope.NODE ? Per.NODE : Per.SLOT;
    String request = size(MEMORY, resource, given, total);
    if (total == 0) {
      report.error(
          CoreCode.MISSING_VALUE,
          MEMORY,
          "memory is counted per GPU, but the job asks for none",
          "add gpus, or ask for memory per node");
    } else if (names().memory().isEmpty()) {
      Extensions.warnOfGuess(MEMORY, "-l " + request + " for each slot", "memory", report);
    }
    options.add(MEMORY, "l", request);
    if (resource.name().endsWith("_vmem") && total < LEAST_FOR_JVM) {
      warnOfJvm(resource);
    }
  }

  private void warnOfJvm(ResourceName resource) {
    if (job.steps().stream().anyMatch(step -> step.javaMain().isPresent())) {
      report.warning(
          CoreCode.CONFLICT,
          MEMORY,
          resource.name() + " limits the address space, and a JVM needs 768M of it beside its heap",
          "ask for at least 1G");
    }
  }

  private void addDisk(Memory disk) {
    String field = "resources.disk";
    Optional<ResourceName> resource = names().disk();
    if (resource.isPresent()) {
      double total = (double) disk.toMebibytes() * nodes(field, resource.get(), Per.NODE);
      options.add(field, "l", size(field, resource.get(), Per.NODE, total));
    } else {
      report.warning(
          CoreCode.NOT_ENFORCED,
          field,
          "Grid Engine has no resource for disk space unless the site defines one, so none is asked"
              + " for",
          "give a site with gridengine.disk");
    }
  }

  private void addGpus(GpuRequest gpus) {
    ResourceName resource = names().gpus().orElse(USUAL_GPUS);
    Per given = gpus.scope() == GpuRequest.Scope.NODE ? Per.NODE : Per.JOB;
    long total = gpusInAll("gpus", resource);
    int units = units("gpus", resource, given);
    String request = resource.name() + "=" + (total + units - 1) / units;
    if (total % units != 0) {
      String unit = resource.per().name().toLowerCase(Locale.ROOT);
      report.error(
          CoreCode.CONFLICT,
          "gpus",
          "GPUs are counted for each %s here, and %d cannot be divided among %d %ss"
              .formatted(unit, total, units, unit),
          "ask for a multiple of " + units + " GPUs in all, or for fewer " + unit + "s");
    } else if (names().gpus().isEmpty()) {
      Extensions.warnOfGuess("gpus", "-l " + request + " for each node", "gpus", report);
    } else if (resource.per() == Per.JOB && slots.nodes().orElse(2) > 1) {
      // Such a resource is taken from the first node alone, so the job's total would not fit there.
      request = resource.name() + "=" + ((total - 1) / slots.nodes().orElse(1) + 1);
      report.warning(
          CoreCode.NOT_ENFORCED,
          "gpus",
          "the site counts GPUs for the job, so -l "
              + request
              + " reserves them on its first node only",
          "ask for one node, or for exclusive nodes in a queue that has GPUs on all");
    }
    options.add("gpus", "l", request);
  }

  private long gpusInAll(String field, ResourceName resource) {
    Optional<GpuRequest> gpus = job.resources().gpus();
    if (gpus.isEmpty()) {
      return 0;
    }
    long count = gpus.get().count();
    return switch (gpus.get().scope()) {
      case JOB -> count;
      case TASK -> count * ResourceMath.tasks(job.resources()).orElseThrow();
      case NODE -> count * nodes(field, resource, Per.NODE);
    };
  }

  /** Rounds up to whole MiB. Grid Engine's capital units count in 1024s, as ours do. */
  private String size(String field, ResourceName resource, Per given, double totalMebibytes) {
    // A resource of the job is taken from its first node, which needs only its own share.
    int units = resource.per() == Per.JOB ? slots.nodes().orElse(1) : units(field, resource, given);
    long each = (long) Math.ceil(totalMebibytes / units);
    return resource.name() + "=" + (each % 1024 == 0 ? each / 1024 + "G" : each + "M");
  }

  /** How many times Grid Engine counts an amount of the resource. */
  private int units(String field, ResourceName resource, Per given) {
    return switch (resource.per()) {
      case SLOT -> slots.count();
      case NODE -> nodes(field, resource, given);
      case JOB -> 1;
    };
  }

  /** The job's nodes. If they are left open, an amount is right for one node, with a warning. */
  private int nodes(String field, ResourceName resource, Per given) {
    if (slots.nodes().isEmpty() && needsNodes(given == Per.NODE, resource)) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          field,
          "the job leaves its number of nodes open, so "
              + resource.name()
              + " is worked out as if all its tasks were on one",
          field.equals(MEMORY)
              ? "give nodes or tasksPerNode, or ask for memory per CPU"
              : "give nodes or tasksPerNode");
    }
    return slots.nodes().orElse(1);
  }

  private GridEngineSite names() {
    return Extensions.of(site);
  }

  private static String clock(Duration time) {
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }
}
