package dev.jobwright.condor.internal.probe;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.client.Answers;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.site.NodeGroups;
import dev.jobwright.core.internal.site.ProbedVersions;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drafts a {@link Site} from a running HTCondor pool. It only reads, and submits nothing. */
public final class CondorProbe {
  /** The totals do not shrink while jobs run. */
  private static final List<String> COLUMNS =
      List.of("int(TotalSlotCpus ?: Cpus)", "int(TotalSlotMemory ?: Memory)");

  private static final Pattern VERSION =
      Pattern.compile("CondorVersion: (\\d{1,6}\\.\\d{1,6}\\.\\d{1,6})");

  private CondorProbe() {}

  public static Site site(Transport transport) {
    return Answers.read("the pool's configuration", () -> read(transport));
  }

  private static Site read(Transport transport) {
    Map<NodeGroup, List<String>> kinds = new LinkedHashMap<>();
    for (Slot slot : Slot.query(transport, "DynamicSlot =!= true", COLUMNS)) {
      kinds.computeIfAbsent(hardware(slot), kind -> new ArrayList<>()).add(slot.name());
    }
    if (kinds.isEmpty()) {
      throw new SchedulerException(
          "condor_status on " + transport + " shows no slot; try again when the pool has machines");
    }
    String collector = setting(transport, "COLLECTOR_HOST").replaceFirst("[\\s,:?].*", "");
    Site.Builder site =
        Site.builder(collector.isEmpty() ? "pool" : collector)
            .partial(!setting(transport, "FLOCK_TO").isEmpty());
    kinds.forEach((hardware, names) -> site.nodeGroup(NodeGroups.of(hardware, names)));
    Matcher version = VERSION.matcher(transport.exec("condor_version").out());
    if (version.find()) {
      site.version("htcondor", version.group(1));
    }
    ProbedVersions.addTo(site, transport);
    return site.build();
  }

  /** The command fails for a setting that is not defined. */
  private static String setting(Transport host, String name) {
    Reply reply = host.exec("condor_config_val", name);
    return reply.succeeded() || reply.isLost() ? reply.orThrow().strip() : "";
  }

  private static NodeGroup hardware(Slot slot) {
    NodeGroup.Builder group = NodeGroup.builder("hardware");
    slot.number(0).ifPresent(group::cpus);
    slot.number(1).map(Memory::ofMebibytes).ifPresent(group::memory);
    slot.gpus().ifPresent(group::gpus);
    return group.build();
  }
}
