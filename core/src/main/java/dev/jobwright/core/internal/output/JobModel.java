package dev.jobwright.core.internal.output;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.util.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A user's template's {@code job}: the fields that are set, under the keys of a job file. API. */
final class JobModel {
  private static final Set<String> OPTIONAL = Set.of("account", "qos", "queue", "array");
  private static final Set<String> RESOURCES =
      Set.of(
          "nodes",
          "tasks",
          "tasksPerNode",
          "cpusPerTask",
          "time",
          "memory",
          "memoryPerCpu",
          "memoryPerGpu");
  private static final Set<String> GPUS = Set.of("count", "per", "model", "vendor");

  private JobModel() {}

  static Fields of(JobSpec job) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", job.name());
    job.account().ifPresent(account -> fields.put("account", account));
    job.qos().ifPresent(qos -> fields.put("qos", qos));
    if (!job.queues().isEmpty()) {
      fields.put("queue", String.join(",", job.queues()));
    }
    Jobs.array(job).ifPresent(array -> fields.put("array", array.toString()));
    fields.put("retries", job.retries());
    fields.put("resources", new Fields(resources(job.resources()), RESOURCES));
    fields.put(
        "gpus", new Fields(job.resources().gpus().map(JobModel::gpus).orElse(Map.of()), GPUS));
    return new Fields(fields, OPTIONAL);
  }

  private static Map<String, Object> resources(Resources resources) {
    Map<String, Object> fields = new LinkedHashMap<>();
    resources.nodes().ifPresent(nodes -> fields.put("nodes", nodes));
    resources.tasks().ifPresent(tasks -> fields.put("tasks", tasks));
    resources.tasksPerNode().ifPresent(tasks -> fields.put("tasksPerNode", tasks));
    resources.cpusPerTask().ifPresent(cpus -> fields.put("cpusPerTask", cpus));
    resources
        .memory()
        .ifPresent(
            memory ->
                fields.put(
                    key(memory.scope()), memory.amount().map(Memory::toString).orElse("all")));
    resources.timeLimit().ifPresent(time -> fields.put("time", time.toString()));
    return fields;
  }

  private static String key(MemoryRequest.Scope scope) {
    return switch (scope) {
      case NODE -> "memory";
      case CPU -> "memoryPerCpu";
      case GPU -> "memoryPerGpu";
    };
  }

  private static Map<String, Object> gpus(GpuRequest gpus) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("count", gpus.count());
    fields.put("per", Spelling.of(gpus.scope().name()));
    gpus.model().ifPresent(model -> fields.put("model", model));
    gpus.vendor().ifPresent(vendor -> fields.put("vendor", Spelling.of(vendor.name())));
    return fields;
  }
}
