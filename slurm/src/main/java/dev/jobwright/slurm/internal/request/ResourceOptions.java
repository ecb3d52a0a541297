package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuChoice;
import dev.jobwright.core.internal.site.GpuFit;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Spells resources as Slurm's options, for a job, a component or a step. */
public final class ResourceOptions {
  private ResourceOptions() {}

  /** Nodes, tasks, CPUs, memory and time. */
  public static void addShape(Resources resources, OptionList options) {
    if (resources.maxNodes().isPresent()) {
      options.add(
          "nodes",
          resources.nodes().getAsInt() + "-" + resources.maxNodes().getAsInt(),
          "resources.nodes");
    } else {
      options.add("nodes", resources.nodes(), "resources.nodes");
    }
    options.add("ntasks", resources.tasks(), "resources.tasks");
    options.add("ntasks-per-node", resources.tasksPerNode(), "resources.tasksPerNode");
    options.add("cpus-per-task", resources.cpusPerTask(), "resources.cpusPerTask");
    if (resources.exclusive()) {
      options.add("exclusive", (String) null, "resources.exclusive");
    }
    resources.memory().ifPresent(memory -> addMemory(memory, options));
    options.addIfPresent("tmp", resources.disk().map(ResourceOptions::size), "resources.disk");
    options.addIfPresent(
        "time", resources.timeLimit().map(ResourceOptions::time), "resources.time");
  }

  /** GPUs, and the other generic resources that share {@code --gres} with them. */
  public static void addGpus(
      Resources resources,
      Optional<GpuSpelling> wanted,
      List<String> otherGres,
      Site site,
      OptionList options) {
    if (resources.gpus().isEmpty()) {
      options.addJoined("gres", otherGres, "slurm.gres");
      return;
    }
    GpuRequest gpus = resources.gpus().get();
    GpuFit.checkRequest(options.field(""), gpus, site, options.report());
    GpuSpelling spelling = wanted.orElse(natural(gpus.scope()));
    OptionalInt count = ResourceMath.gpus(resources, scope(spelling));
    if (count.isEmpty()) {
      options
          .report()
          .error(
              CoreCode.CONFLICT,
              options.field("gpus"),
              "--"
                  + Spelling.of(spelling.name())
                  + " counts for each "
                  + Spelling.of(scope(spelling).name())
                  + ", and "
                  + gpus.count()
                  + " GPUs per "
                  + Spelling.of(gpus.scope().name())
                  + " give no fixed, whole number for that",
              "fix the number of nodes and tasks so that the GPUs divide evenly, or ask per "
                  + Spelling.of(scope(spelling).name()));
    }
    String amount = type(gpus, site, options) + count.orElse(gpus.count());
    if (spelling == GpuSpelling.GRES) {
      options.addJoined("gres", Copies.plusAll(List.of("gpu:" + amount), otherGres), "gpus");
    } else {
      options.add(Spelling.of(spelling.name()), amount, "gpus");
      options.addJoined("gres", otherGres, "slurm.gres");
    }
  }

  public static GpuSpelling natural(GpuRequest.Scope scope) {
    return switch (scope) {
      case NODE -> GpuSpelling.GRES;
      case TASK -> GpuSpelling.GPUS_PER_TASK;
      case JOB -> GpuSpelling.GPUS;
    };
  }

  public static GpuRequest.Scope scope(GpuSpelling spelling) {
    return switch (spelling) {
      case GRES, GPUS_PER_NODE -> GpuRequest.Scope.NODE;
      case GPUS_PER_TASK -> GpuRequest.Scope.TASK;
      case GPUS -> GpuRequest.Scope.JOB;
    };
  }

  /** Slurm takes whole numbers, and counts in mebibytes. */
  static String size(Memory memory) {
    return Memory.ofMebibytes(memory.toMebibytes()).toString();
  }

  /** Always {@code [D-]HH:MM:SS}, the one form that cannot be misread. */
  static String time(TimeLimit limit) {
    if (limit.duration().isEmpty()) {
      return "UNLIMITED";
    }
    Duration time = limit.duration().get();
    return (time.toDays() > 0 ? time.toDays() + "-" : "")
        + twoDigits(time.toHoursPart())
        + ":"
        + twoDigits(time.toMinutesPart())
        + ":"
        + twoDigits(time.toSecondsPart());
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  private static void addMemory(MemoryRequest memory, OptionList options) {
    String size = memory.amount().map(ResourceOptions::size).orElse("0");
    switch (memory.scope()) {
      case NODE -> options.add("mem", size, "resources.memory");
      case CPU -> options.add("mem-per-cpu", size, "resources.memoryPerCpu");
      case GPU -> options.add("mem-per-gpu", size, "resources.memoryPerGpu");
    }
  }

  /** The GRES type and its colon, or nothing. */
  private static String type(GpuRequest gpus, Site site, OptionList options) {
    if (gpus.model().isEmpty()) {
      // If the site lists its nodes, GpuChoice has already decided which of these warnings apply.
      if (site.nodeGroups().isEmpty()) {
        unenforced(gpus.vendor().isPresent(), "vendor", options);
        unenforced(gpus.minMemory().isPresent(), "minMemory", options);
        unenforced(gpus.minCapability().isPresent(), "minCapability", options);
      }
      return "";
    }
    if (SlurmExtensions.site(site).untypedGpus()) {
      if (!hasOneModelInEachQueue(site)) {
        options
            .report()
            .warning(
                CoreCode.NOT_ENFORCED,
                options.field("gpus.model"),
                "the GPUs of " + site.name() + " have no type, so the job may get another model",
                "name a queue or constraint that has only such GPUs");
      }
      return "";
    }
    String type = GpuChoice.type(gpus.model().get(), site);
    if (!isOneField(type)) {
      options
          .report()
          .error(
              CoreCode.CANNOT_ENCODE,
              options.field("gpus.model"),
              Report.quote(type)
                  + " cannot be a GPU type in Slurm, which splits at blanks, colons and commas",
              "use the name that \"sinfo -o %G\" shows, or map the model in the site's gpuAliases");
    }
    return type + ":";
  }

  private static boolean hasOneModelInEachQueue(Site site) {
    Stream<List<String>> queues =
        site.queues().isEmpty()
            ? Stream.of(site.nodeGroups().stream().map(NodeGroup::name).toList())
            : site.queues().stream().map(SiteQueue::nodes);
    return !site.nodeGroups().isEmpty()
        && queues.allMatch(
            names ->
                site.nodeGroups().stream()
                        .filter(group -> names.contains(group.name()))
                        .flatMap(group -> group.gpus().stream())
                        .map(gpus -> gpus.model())
                        .distinct()
                        .count()
                    <= 1);
  }

  private static boolean isOneField(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || ":,=".indexOf(text.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  private static void unenforced(boolean asked, String field, OptionList options) {
    if (asked) {
      options
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              options.field("gpus." + field),
              "Slurm cannot choose GPUs by " + field + ", so the job may get any",
              "name a model, or a queue or constraint that has only such GPUs");
    }
  }
}
