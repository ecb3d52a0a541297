package dev.jobwright.sdk.internal.format.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys of a site's node groups and queues. */
final class HardwareFormat {
  private static final Codec<NodeGpus> GPUS =
      Mapping.of(NodeGpus::builder, NodeGpus.Builder::build)
          .key(
              "model",
              "The scheduler's name for them: Slurm's GRES type, or HTCondor's device name.",
              Codecs.TEXT,
              NodeGpus::model,
              NodeGpus.Builder::model)
          .count("count", "How many each node has.", NodeGpus::count, NodeGpus.Builder::count)
          .key(
              "vendor",
              "The maker, where the model does not tell it.",
              Codecs.choice(GpuRequest.Vendor.class),
              NodeGpus::vendor,
              NodeGpus.Builder::vendor)
          .key(
              "memory",
              "The memory of each GPU.",
              ResourcesFormat.SIZE,
              NodeGpus::memory,
              NodeGpus.Builder::memory)
          .key(
              "capability",
              "The CUDA compute capability.",
              Codecs.DECIMAL,
              gpus -> gpus.capability().stream().boxed().findFirst(),
              NodeGpus.Builder::capability)
          .shorthand("count");

  /** Generic resources may count bytes, so an int is too small. */
  private static final Codec<Long> AMOUNT =
      Codec.of(
          (node, at) -> amount(Codecs.LITERAL.read(node, at)),
          Node.Scalar::bare,
          Codecs.INTEGER.schema());

  static final Codec<NodeGroup> NODES =
      Mapping.of(() -> NodeGroup.builder("nodes"), NodeGroup.Builder::build)
          .required(
              "name",
              "The name by which queues refer to the group.",
              Codecs.TEXT,
              NodeGroup::name,
              NodeGroup.Builder::name)
          .count("count", "The number of nodes.", NodeGroup::count, NodeGroup.Builder::count)
          .count("cpus", "The CPUs of each node.", NodeGroup::cpus, NodeGroup.Builder::cpus)
          .key(
              "memory",
              "The memory of each node.",
              ResourcesFormat.SIZE,
              NodeGroup::memory,
              NodeGroup.Builder::memory)
          .key(
              "disk",
              "The scratch disk of each node, or \"none\".",
              Codecs.TEXT,
              HardwareFormat::disk,
              (group, text) ->
                  text.strip().matches("(?i)none|0")
                      ? group.noDisk()
                      : group.disk(Memory.parse(text)))
          .defaulted(
              "gpus",
              "The GPUs of each node; a list if they are of several kinds.",
              Codecs.oneOrMore(GPUS),
              NodeGroup::gpus,
              NodeGroup.Builder::gpus)
          .each(
              "features",
              "The features that a Slurm constraint can ask for.",
              Codecs.NAMES,
              NodeGroup::features,
              NodeGroup.Builder::feature)
          .entries(
              "gres",
              "Each node's other generic resources, by name or name:type.",
              Codecs.table(AMOUNT),
              NodeGroup::gres,
              NodeGroup.Builder::gres);

  static final Codec<SiteQueue> QUEUE =
      Mapping.of(() -> SiteQueue.builder("queue"), SiteQueue.Builder::build)
          .required(
              "name",
              "The scheduler's name for it.",
              Codecs.TEXT,
              SiteQueue::name,
              SiteQueue.Builder::name)
          .defaulted(
              "default",
              "Whether jobs that name no queue go here.",
              Codecs.FLAG,
              SiteQueue::isDefault,
              SiteQueue.Builder::isDefault)
          .defaulted(
              "onlyByName",
              "Whether it is never chosen or suggested for a job that does not name it.",
              Codecs.FLAG,
              SiteQueue::onlyByName,
              SiteQueue.Builder::onlyByName)
          .defaulted(
              "nodes",
              "The names of its node groups.",
              Codecs.oneOrMore(Codecs.TEXT),
              SiteQueue::nodes,
              (queue, groups) -> queue.nodes(groups.toArray(String[]::new)))
          .key(
              "maxTime",
              "The longest time limit.",
              ResourcesFormat.TIME,
              queue -> queue.maxTime().map(TimeLimit::of),
              (queue, limit) -> limit.duration().map(queue::maxTime).orElse(queue))
          .count(
              "minNodes",
              "The fewest nodes of one job.",
              SiteQueue::minNodes,
              SiteQueue.Builder::minNodes)
          .count(
              "maxNodes",
              "The most nodes of one job.",
              SiteQueue::maxNodes,
              SiteQueue.Builder::maxNodes)
          .count(
              "maxCpusPerNode",
              "The most CPUs that its jobs can have on one node.",
              SiteQueue::maxCpusPerNode,
              SiteQueue.Builder::maxCpusPerNode)
          .key(
              "maxMemoryPerNode",
              "The most memory that a job can ask for on one node.",
              ResourcesFormat.SIZE,
              SiteQueue::maxMemoryPerNode,
              SiteQueue.Builder::maxMemoryPerNode)
          .key(
              "maxMemoryPerCpu",
              "The most memory for each CPU; a job that needs more gets further CPUs.",
              ResourcesFormat.SIZE,
              SiteQueue::maxMemoryPerCpu,
              SiteQueue.Builder::maxMemoryPerCpu)
          .defaulted(
              "qos",
              "The qualities of service that it admits; all if absent.",
              Codecs.NAMES,
              SiteQueue::qos,
              SiteQueue.Builder::qos)
          .shorthand("name");

  private HardwareFormat() {}

  private static Optional<String> disk(NodeGroup group) {
    return group.diskless() ? Optional.of("none") : group.disk().map(Memory::toString);
  }

  private static long amount(String text) {
    Matcher digits = Pattern.compile("\\d{1,19}").matcher(text.strip());
    if (!digits.matches() || new BigInteger(digits.group()).bitLength() >= Long.SIZE) {
      throw Require.invalid(
          "", Report.quote(text) + " is not a count", "write digits only, such as 100");
    }
    return Long.parseLong(digits.group());
  }
}
