package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsSite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;

/**
 * Writes {@code select} and {@code place}. A chunk is a node if the number of nodes is fixed, and
 * otherwise one task, which PBS places where it likes.
 */
final class Chunks {
  private static final String OWN_SELECT = "pbs.resources.select";

  private final Resources asked;
  private final PbsOptions options;
  private final PbsSite site;
  private final Report report;
  private final OptionalInt nodes;

  Chunks(JobSpec job, PbsSite site, Report report) {
    this.asked = job.resources();
    this.options = PbsExtensions.options(job);
    this.site = site;
    this.report = report;
    this.nodes = ResourceMath.nodes(asked);
  }

  /** Whether the job asks for anything that a chunk holds. */
  static boolean areAskedFor(Resources asked) {
    return asked.nodes().isPresent()
        || asked.tasks().isPresent()
        || asked.tasksPerNode().isPresent()
        || asked.cpusPerTask().isPresent()
        || asked.memory().isPresent()
        || asked.disk().isPresent()
        || asked.gpus().isPresent();
  }

  void addTo(Directives directives) {
    String own = options.resources().get("select");
    if (own != null) {
      addOwnSelect(own, directives);
    } else if (areAskedFor(asked) || !options.chunkResources().isEmpty()) {
      directives.resource("select", select(), "resources");
    }
    addPlace(own == null && (nodes.orElse(1) > 1 || site.wholeNodes()), directives);
  }

  private void addOwnSelect(String select, Directives directives) {
    if (areAskedFor(asked)) {
      report.error(
          CoreCode.CONFLICT,
          OWN_SELECT,
          "the job's nodes, tasks, CPUs, memory and GPUs are written as select too",
          "keep one of the two; pbs.chunkResources adds to the chunks of a typed request");
    }
    StringJoiner chunks = new StringJoiner("+");
    for (String chunk : select.split("\\+", -1)) {
      Map<String, String> more = new LinkedHashMap<>(options.chunkResources());
      more.keySet().removeIf(name -> (":" + chunk).contains(":" + name + "="));
      chunks.add(chunk + pairs(more));
    }
    directives.resource("select", chunks.toString(), OWN_SELECT);
  }

  private String select() {
    int tasks = ResourceMath.tasks(asked).orElse(1);
    int chunks = nodes.orElse(tasks);
    int fuller = tasks % chunks;
    StringJoiner select = new StringJoiner("+");
    if (fuller > 0 && !site.wholeNodes()) {
      select.add(fuller + pairs(chunk(tasks / chunks + 1, chunks)));
      select.add((chunks - fuller) + pairs(chunk(tasks / chunks, chunks)));
    } else {
      select.add(chunks + pairs(chunk(tasks / chunks, chunks)));
    }
    return select.toString();
  }

  private Map<String, String> chunk(int tasks, int chunks) {
    Map<String, String> chunk = new LinkedHashMap<>();
    long cpus = (long) tasks * asked.cpusPerTask().orElse(1);
    long gpus = gpus(tasks, chunks);
    if (!site.wholeNodes() && areAskedFor(asked)) {
      chunk.put("ncpus", Long.toString(cpus));
      if (!ResourceMath.isSingleTask(asked)) {
        chunk.put("mpiprocs", Integer.toString(tasks));
      }
      if (tasks > 1 || options.chunkResources().containsKey("ncpus")) {
        // Otherwise PBS gives each task as many threads as the whole chunk has CPUs.
        chunk.put("ompthreads", Integer.toString(asked.cpusPerTask().orElse(1)));
      }
      memory(cpus, gpus).ifPresent(size -> chunk.put("mem", size));
      if (gpus > 0) {
        chunk.put(site.gpuResource().orElse("ngpus"), Long.toString(gpus));
      }
    }
    site.gpuModelResource()
        .ifPresent(
            name ->
                asked.gpus().flatMap(GpuRequest::model).ifPresent(model -> chunk.put(name, model)));
    site.diskResource()
        .ifPresent(
            name -> asked.disk().ifPresent(disk -> chunk.put(name, size(disk.toMebibytes()))));
    options.chunkResources().forEach((name, value) -> addOwn(name, value, cpus, chunk));
    return chunk;
  }

  /** More CPUs than the tasks use, and another number of threads, contradict nothing. */
  private void addOwn(String name, String value, long cpus, Map<String, String> chunk) {
    String typed = chunk.put(name, value);
    boolean agrees =
        typed == null
            || typed.equals(value)
            || name.equals("ompthreads")
            || (name.equals("ncpus") && value.matches("\\d{1,9}") && Long.parseLong(value) >= cpus);
    if (!agrees) {
      report.error(
          CoreCode.CONFLICT,
          "pbs.chunkResources." + name,
          "the job's resources already ask for " + name + "=" + typed,
          "keep one of the two");
    }
  }

  private long gpus(int tasks, int chunks) {
    if (asked.gpus().isEmpty()) {
      return 0;
    }
    GpuRequest gpus = asked.gpus().get();
    if (gpus.scope() == GpuRequest.Scope.JOB && gpus.count() % chunks != 0) {
      report.error(
          CoreCode.CONFLICT,
          "gpus",
          "PBS counts GPUs on each node, and " + gpus.count() + " do not divide among " + chunks,
          "ask for GPUs per node or per task, or for a multiple of " + chunks);
    }
    return switch (gpus.scope()) {
      case NODE -> gpus.count();
      case TASK -> (long) gpus.count() * tasks;
      case JOB -> gpus.count() / chunks;
    };
  }

  private Optional<String> memory(long cpus, long gpus) {
    MemoryRequest.Scope scope =
        asked.memory().map(MemoryRequest::scope).orElse(MemoryRequest.Scope.NODE);
    if (scope == MemoryRequest.Scope.GPU && asked.gpus().isEmpty()) {
      report.error(
          CoreCode.MISSING_VALUE,
          "resources.memoryPerGpu",
          "memory is counted per GPU, and the job asks for none",
          "add gpus, or ask for memory per node");
    }
    long units =
        switch (scope) {
          case NODE -> 1;
          case CPU -> cpus;
          case GPU -> gpus;
        };
    return asked
        .memory()
        .flatMap(MemoryRequest::amount)
        .map(Memory::toMebibytes)
        .map(each -> size(each * units));
  }

  /** A chunk is a node of its own only with {@code scatter}. */
  private void addPlace(boolean scattered, Directives directives) {
    String own = options.resources().getOrDefault("place", "");
    List<String> parts = new ArrayList<>(own.isEmpty() ? List.of() : List.of(own.split(":", -1)));
    if (scattered && parts.stream().noneMatch(part -> part.matches("free|pack|v?scatter"))) {
      parts.add(0, "scatter");
    } else if (scattered && nodes.orElse(1) > 1 && !parts.contains("scatter")) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "pbs.resources.place",
          "without scatter, the job may get fewer nodes than " + nodes.orElse(1),
          "remove the arrangement from place, or leave out resources.nodes");
    }
    boolean allMemory = asked.memory().filter(memory -> memory.amount().isEmpty()).isPresent();
    if (asked.exclusive() || (allMemory && !site.wholeNodes())) {
      if (parts.contains("shared")) {
        report.error(
            CoreCode.CONFLICT,
            "pbs.resources.place",
            "the job asks for whole nodes, and for shared ones",
            "keep one of the two");
      } else if (parts.stream().noneMatch(part -> part.startsWith("excl"))) {
        parts.add("exclhost");
      }
    }
    if (!parts.isEmpty()) {
      directives.resource(
          "place", String.join(":", parts), own.isEmpty() ? "resources" : "pbs.resources.place");
    }
  }

  private String pairs(Map<String, String> chunk) {
    StringBuilder text = new StringBuilder();
    chunk.forEach(
        (name, value) -> {
          if (value.matches("(?s).*['\"].*")) {
            report.error(
                CoreCode.CANNOT_ENCODE,
                options.chunkResources().containsKey(name)
                    ? "pbs.chunkResources." + name
                    : "gpus.model",
                "PBS cannot take a quote in a chunk's " + name,
                "remove the quote");
          }
          boolean plain = !value.matches("(?s).*[:+=,\\s].*");
          text.append(':').append(name).append('=').append(plain ? value : '"' + value + '"');
        });
    return text.toString();
  }

  private static String size(long mebibytes) {
    return mebibytes % 1024 == 0 ? mebibytes / 1024 + "gb" : mebibytes + "mb";
  }
}
