package dev.jobwright.condor.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.site.NodeGroups;
import dev.jobwright.core.internal.site.ProbedVersions;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drafts a {@link Site} from a running HTCondor pool. It only reads, and submits nothing. */
public final class CondorProbe {
  /** The totals do not shrink while jobs run. Older versions begin GPU attributes with CUDA. */
  private static final List<String> COLUMNS =
      List.of(
          "Name",
          "int(TotalSlotCpus ?: Cpus)",
          "int(TotalSlotMemory ?: Memory)",
          "int(TotalSlotGPUs ?: GPUs)",
          "GPUs_GlobalMemoryMb ?: CUDAGlobalMemoryMb",
          "GPUs_Capability ?: CUDACapability",
          "GPUs_DeviceName ?: CUDADeviceName");

  private static final Pattern VERSION =
      Pattern.compile("CondorVersion: (\\d{1,6}\\.\\d{1,6}\\.\\d{1,6})");

  private CondorProbe() {}

  public static Site site(Transport transport) {
    List<String> query =
        List.of("condor_status", "-constraint", "DynamicSlot =!= true", "-autoformat:t");
    Map<NodeGroup, List<String>> kinds = new LinkedHashMap<>();
    transport
        .run(Copies.plusAll(query, COLUMNS))
        .orThrow()
        .lines()
        .map(line -> line.split("\t", COLUMNS.size()))
        .filter(row -> row.length == COLUMNS.size())
        .forEach(
            row -> kinds.computeIfAbsent(hardware(row), kind -> new ArrayList<>()).add(row[0]));
    if (kinds.isEmpty()) {
      throw new SchedulerException(
          "condor_status on " + transport + " shows no slot; try again when the pool has machines");
    }
    String collector = setting(transport, "COLLECTOR_HOST").replaceFirst("[\\s,:?].*", "");
    Site.Builder site =
        Site.builder(collector.isEmpty() ? "pool" : collector)
            .partial(!setting(transport, "FLOCK_TO").isEmpty());
    kinds.forEach((hardware, names) -> site.nodeGroup(NodeGroups.of(hardware, names)));
    Matcher version = VERSION.matcher(transport.run("condor_version").out());
    if (version.find()) {
      site.version("htcondor", version.group(1));
    }
    ProbedVersions.addTo(site, transport);
    return site.build();
  }

  /** The command fails for a setting that is not defined. */
  private static String setting(Transport host, String name) {
    Reply reply = host.run("condor_config_val", name);
    return reply.succeeded() || reply.isLost() ? reply.orThrow().strip() : "";
  }

  private static NodeGroup hardware(String[] row) {
    NodeGroup.Builder slot = NodeGroup.builder("hardware");
    positive(row[1]).ifPresent(slot::cpus);
    positive(row[2]).map(Memory::ofMebibytes).ifPresent(slot::memory);
    positive(row[3]).map(count -> gpus(count, row)).ifPresent(slot::gpus);
    return slot.build();
  }

  /** A slot advertises only the properties that all its GPUs share. */
  private static NodeGpus gpus(int count, String[] row) {
    NodeGpus.Builder gpus = NodeGpus.builder().count(count);
    positive(row[4]).map(Memory::ofMebibytes).ifPresent(gpus::memory);
    if (row[5].matches("[1-9]\\d?(\\.\\d+)?")) {
      gpus.capability(Double.parseDouble(row[5]));
    }
    if (!row[6].isBlank() && !row[6].equals("undefined")) {
      gpus.model(row[6].strip());
    }
    return gpus.build();
  }

  private static Optional<Integer> positive(String text) {
    return Optional.of(text)
        .filter(number -> number.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf);
  }
}
