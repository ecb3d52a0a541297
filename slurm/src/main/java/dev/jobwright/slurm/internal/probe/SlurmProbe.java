package dev.jobwright.slurm.internal.probe;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.client.Answers;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.site.NodeGroups;
import dev.jobwright.core.internal.site.ProbedVersions;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.MpiPlugins;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.GresItem;
import dev.jobwright.slurm.internal.query.ScontrolRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Drafts a {@link Site} from a running Slurm. It only reads, and submits nothing. */
public final class SlurmProbe {
  /** What the nodes of one group have in common. */
  private record Kind(NodeGroup hardware, List<String> partitions) {}

  /** A site file holds whole numbers of up to nine digits. */
  private static final int MOST_GPUS = 999_999_999;

  private final ScontrolRecord config;
  private final ProbedAccess access;
  private final List<String> userGroups;

  private SlurmProbe(Transport host) {
    this.config = ScontrolRecord.config(host.exec("scontrol", "show", "config").orThrow());
    if (config.text("ClusterName").isEmpty()) {
      throw new SchedulerException("scontrol show config on " + host + " named no cluster");
    }
    this.access = ProbedAccess.of(host, config);
    // id fails for a group that has no name, and still lists the others.
    this.userGroups = List.of(host.exec("id", "-Gn").out().strip().split(" ", -1));
  }

  public static Site site(Transport transport) {
    return Answers.read("Slurm's configuration", () -> new SlurmProbe(transport).read(transport));
  }

  private Site read(Transport host) {
    Site.Builder site = Site.builder(config.text("ClusterName"));
    Map<Kind, List<String>> kinds = new LinkedHashMap<>();
    for (ScontrolRecord node : show(host, "nodes", "NodeName")) {
      kinds
          .computeIfAbsent(
              new Kind(hardware(node), node.names("Partitions")), k -> new ArrayList<>())
          .add(node.text("NodeName"));
    }
    Map<String, List<NodeGroup>> byPartition = new HashMap<>();
    kinds.forEach(
        (kind, names) -> {
          NodeGroup group = NodeGroups.of(kind.hardware(), names);
          site.nodeGroup(group);
          for (String partition : kind.partitions()) {
            byPartition.computeIfAbsent(partition, name -> new ArrayList<>()).add(group);
          }
        });
    List<ScontrolRecord> partitions = show(host, "partitions", "PartitionName");
    for (ScontrolRecord partition : partitions) {
      site.queue(
          queue(partition, byPartition.getOrDefault(partition.text("PartitionName"), List.of())));
    }
    // A submit plugin may route jobs that name no partition.
    if (partitions.stream().noneMatch(partition -> partition.isYes("Default"))
        && config.text("JobSubmitPlugins").isEmpty()) {
      site.require(Site.Requirement.QUEUE);
    }
    if (!config.text("SLURM_VERSION").isEmpty()) {
      site.version("slurm", config.text("SLURM_VERSION"));
    }
    ProbedVersions.addTo(site, host);
    return site.with(settings(host)).build();
  }

  private SlurmSite settings(Transport host) {
    SlurmSite.Builder slurm =
        SlurmSite.builder()
            .accounts(access.accounts())
            .qos(access.qos())
            .qosAboveLimits(access.qosAboveLimits());
    // Slurm shows "none" or "(null)" where no default is set.
    if (!config.text("MpiDefault").matches("|none")) {
      slurm.mpiDefault(config.text("MpiDefault"));
    }
    access.defaultQos().ifPresent(slurm::defaultQos);
    config.positive("MaxArraySize").ifPresent(size -> slurm.maxArrayIndex(size - 1));
    config.schedulerParameter("max_array_tasks").ifPresent(slurm::maxArrayTasks);
    for (ScontrolRecord license : show(host, "licenses", "LicenseName")) {
      slurm.license(license.text("LicenseName"), license.positive("Total").orElse(0));
    }
    Reply plugins = host.exec("srun", "--mpi=list");
    // Some login nodes have no srun.
    if (plugins.succeeded() || plugins.isLost()) {
      slurm.mpiPlugins(MpiPlugins.parse(plugins.orThrow() + plugins.err()).names());
    }
    return slurm.build();
  }

  private static List<ScontrolRecord> show(Transport host, String what, String firstKey) {
    return ScontrolRecord.list(
        host.exec("scontrol", "--all", "--oneliner", "show", what).orThrow(), firstKey);
  }

  private static NodeGroup hardware(ScontrolRecord node) {
    NodeGroup.Builder group = NodeGroup.builder("hardware");
    // CPUEfctv leaves out the CPUs that are reserved for the system. Older versions lack it.
    node.positive(node.text("CPUEfctv").isEmpty() ? "CPUTot" : "CPUEfctv").ifPresent(group::cpus);
    int memory = node.positive("RealMemory").orElse(0) - node.positive("MemSpecLimit").orElse(0);
    if (memory > 0) {
      group.memory(Memory.ofMebibytes(memory));
    }
    node.mebibytes("TmpDisk").ifPresentOrElse(group::disk, group::noDisk);
    node.names("AvailableFeatures").forEach(group::feature);
    Map<String, Long> resources = new LinkedHashMap<>();
    GresItem.list(node.text("Gres"))
        .forEach(item -> resources.merge(item.name(), item.count(), Long::sum));
    List<NodeGpus> kinds = new ArrayList<>();
    resources.forEach(
        (name, count) -> {
          if (!new GresItem(name, count).isGpu()) {
            group.gres(name, count);
          } else if (count > 0 && count <= MOST_GPUS) {
            NodeGpus.Builder gpus = NodeGpus.builder().count(Math.toIntExact(count));
            kinds.add((name.equals("gpu") ? gpus : gpus.model(name.substring(4))).build());
          }
        });
    return group.gpus(kinds).build();
  }

  private SiteQueue queue(ScontrolRecord partition, List<NodeGroup> groups) {
    SiteQueue.Builder queue =
        SiteQueue.builder(partition.text("PartitionName"))
            .isDefault(partition.isYes("Default"))
            .onlyByName(!isOpen(partition));
    // Slurm may hide nodes, such as those in a cloud that are powered down.
    if (groups.stream().mapToInt(group -> group.count().orElse(0)).sum()
        >= partition.positive("TotalNodes").orElse(0)) {
      queue.nodes(groups.stream().map(NodeGroup::name).toArray(String[]::new));
    }
    // Any other value means no limit, or more than 999 days.
    if (partition.text("MaxTime").matches("(?=.*[1-9])(\\d{1,3}-)?\\d\\d:\\d\\d:\\d\\d")) {
      TimeLimit.parse(partition.text("MaxTime")).duration().ifPresent(queue::maxTime);
    }
    partition.positive("MinNodes").stream().filter(least -> least > 1).forEach(queue::minNodes);
    partition.positive("MaxNodes").ifPresent(queue::maxNodes);
    partition.positive("MaxCPUsPerNode").ifPresent(queue::maxCpusPerNode);
    ScontrolRecord memory =
        partition.positive("MaxMemPerNode").isPresent()
                || partition.positive("MaxMemPerCPU").isPresent()
            ? partition
            : config;
    memory.mebibytes("MaxMemPerNode").ifPresent(queue::maxMemoryPerNode);
    memory.mebibytes("MaxMemPerCPU").ifPresent(queue::maxMemoryPerCpu);
    if (!partition.names("DenyQos").isEmpty()) {
      queue.qos(
          access.qos().stream().filter(qos -> !partition.names("DenyQos").contains(qos)).toList());
    } else if (!partition.text("AllowQos").equals("ALL")) {
      queue.qos(partition.names("AllowQos"));
    }
    return queue.build();
  }

  /** Whether the partition admits every job of this user, so that it may be chosen for one. */
  private boolean isOpen(ScontrolRecord partition) {
    return partition.text("State").equals("UP")
        && Stream.of("Hidden", "RootOnly", "ReqResv").noneMatch(partition::isYes)
        && (admitsAll(partition, "AllowGroups")
            || !Collections.disjoint(partition.names("AllowGroups"), userGroups))
        && (admitsAll(partition, "AllowAccounts")
            || (!access.accounts().isEmpty()
                && partition.names("AllowAccounts").containsAll(access.accounts())))
        && Collections.disjoint(partition.names("DenyAccounts"), access.accounts());
  }

  private static boolean admitsAll(ScontrolRecord partition, String key) {
    return partition.text(key).isEmpty() || partition.text(key).equals("ALL");
  }
}
