package dev.jobwright.pbs.internal.importing;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.importing.SettingValues;
import dev.jobwright.pbs.PbsOptions;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code select} of like nodes, as typed resources that render as the same chunks. */
final class TypedChunks {
  private static final Pattern SELECT =
      Pattern.compile("(?:([1-9]\\d{0,8}):)?(\\w+=[\\w.-]+(?::\\w+=[\\w.-]+){0,50})");
  private static final Pattern SIZE = Pattern.compile("(?i)([1-9]\\d{0,8})([mgt])b");

  private TypedChunks() {}

  /**
   * Sets the resources, or nothing if the chunks have no typed form.
   *
   * @param scattered whether {@code place} gives each chunk a node of its own
   */
  static boolean take(
      String select, boolean scattered, Resources.Builder resources, PbsOptions.Builder own) {
    Matcher parts = SELECT.matcher(select);
    if (!parts.matches()) {
      return false;
    }
    int nodes = parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
    Map<String, String> chunk = new LinkedHashMap<>();
    for (String pair : parts.group(2).split(":", -1)) {
      chunk.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    // Without ncpus the site's default applies, which a typed request would overrule.
    int cpus = SettingValues.count(chunk.getOrDefault("ncpus", "")).orElse(0);
    int tasks = SettingValues.count(chunk.getOrDefault("mpiprocs", "1")).orElse(0);
    if ((nodes > 1 && !scattered) || cpus == 0 || tasks == 0 || cpus % tasks != 0) {
      return false;
    }
    resources.nodes(nodes).tasksPerNode(tasks).cpusPerTask(cpus / tasks);
    chunk.keySet().removeAll(Set.of("ncpus", "mpiprocs"));
    // PBS's default is all the chunk's CPUs, and ours is the task's.
    chunk.putIfAbsent("ompthreads", Integer.toString(cpus));
    chunk.remove("ompthreads", Integer.toString(cpus / tasks));
    Matcher size = SIZE.matcher(chunk.getOrDefault("mem", ""));
    if (size.matches()) {
      resources.memory(
          MemoryRequest.perNode(
              Memory.parse(size.group(1) + size.group(2).toUpperCase(Locale.ROOT))));
      chunk.remove("mem");
    }
    int gpus = SettingValues.count(chunk.getOrDefault("ngpus", "")).orElse(0);
    if (gpus > 0) {
      resources.gpus(GpuRequest.perNode(gpus));
      chunk.remove("ngpus");
    }
    chunk.forEach(own::chunkResource);
    return true;
  }
}
