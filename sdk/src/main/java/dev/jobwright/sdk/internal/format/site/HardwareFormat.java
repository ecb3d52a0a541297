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
              "The scheduler has this name for the GPUs: Slurm's GRES type, or HTCondor's"
                  + " device name.",
              Codecs.TEXT,
              NodeGpus::model,
              NodeGpus.Builder::model)
          .count("count", "Each node has this many.", NodeGpus::count, NodeGpus.Builder::count)
          .key(
              "vendor",
              "This vendor makes them. By default it follows from `model`.",
              Codecs.choice(GpuRequest.Vendor.class),
              NodeGpus::vendor,
              NodeGpus.Builder::vendor)
          .key(
              "memory",
              "Each GPU has this much memory.",
              ResourcesFormat.SIZE,
              NodeGpus::memory,
              NodeGpus.Builder::memory)
          .key(
              "capability",
              "The GPUs have this CUDA compute capability.",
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
              "Queues refer to the group by this name.",
              Codecs.TEXT,
              NodeGroup::name,
              NodeGroup.Builder::name)
          .count(
              "count", "The group has this many nodes.", NodeGroup::count, NodeGroup.Builder::count)
          .count("cpus", "Each node has this many CPUs.", NodeGroup::cpus, NodeGroup.Builder::cpus)
          .key(
              "memory",
              "Each node has this much memory, such as `250G`.",
              ResourcesFormat.SIZE,
              NodeGroup::memory,
              NodeGroup.Builder::memory)
          .key(
              "disk",
              "Each node has this much local disk space, or `none`.",
              Codecs.TEXT,
              HardwareFormat::disk,
              (group, text) ->
                  text.strip().matches("(?i)none|0")
                      ? group.noDisk()
                      : group.disk(Memory.parse(text)))
          .defaulted(
              "gpus",
              "Each node has these GPUs. Write a list if it has several kinds.",
              Codecs.oneOrMore(GPUS),
              NodeGroup::gpus,
              NodeGroup.Builder::gpus)
          .each(
              "features",
              "The nodes have these features, for `slurm.constraint`.",
              Codecs.NAMES,
              NodeGroup::features,
              NodeGroup.Builder::feature)
          .entries(
              "gres",
              "Each node has this much of each other generic resource, named as `NAME` or"
                  + " `NAME:TYPE`.",
              Codecs.table(AMOUNT),
              NodeGroup::gres,
              NodeGroup.Builder::gres);

  static final Codec<SiteQueue> QUEUE =
      Mapping.of(() -> SiteQueue.builder("queue"), SiteQueue.Builder::build)
          .required(
              "name",
              "The scheduler has this name for the queue.",
              Codecs.TEXT,
              SiteQueue::name,
              SiteQueue.Builder::name)
          .defaulted(
              "default",
              "Jobs that name no queue go to this one.",
              Codecs.FLAG,
              SiteQueue::isDefault,
              SiteQueue.Builder::isDefault)
          .defaulted(
              "onlyByName",
              "Jobwright never chooses or suggests this queue. A job must name it.",
              Codecs.FLAG,
              SiteQueue::onlyByName,
              SiteQueue.Builder::onlyByName)
          .defaulted(
              "nodes",
              "The queue has the node groups with these names.",
              Codecs.oneOrMore(Codecs.TEXT),
              SiteQueue::nodes,
              (queue, groups) -> queue.nodes(groups.toArray(String[]::new)))
          .key(
              "maxTime",
              "A job's time limit may be at most this long.",
              ResourcesFormat.TIME,
              queue -> queue.maxTime().map(TimeLimit::of),
              (queue, limit) -> limit.duration().map(queue::maxTime).orElse(queue))
          .count(
              "minNodes",
              "A job must request at least this many nodes.",
              SiteQueue::minNodes,
              SiteQueue.Builder::minNodes)
          .count(
              "maxNodes",
              "A job may request at most this many nodes.",
              SiteQueue::maxNodes,
              SiteQueue.Builder::maxNodes)
          .count(
              "maxCpusPerNode",
              "A job may have at most this many CPUs on one node.",
              SiteQueue::maxCpusPerNode,
              SiteQueue.Builder::maxCpusPerNode)
          .key(
              "maxMemoryPerNode",
              "A job may request at most this much memory on one node.",
              ResourcesFormat.SIZE,
              SiteQueue::maxMemoryPerNode,
              SiteQueue.Builder::maxMemoryPerNode)
          .key(
              "maxMemoryPerCpu",
              "Each CPU comes with at most this much memory. A job that needs more is given"
                  + " more CPUs.",
              ResourcesFormat.SIZE,
              SiteQueue::maxMemoryPerCpu,
              SiteQueue.Builder::maxMemoryPerCpu)
          .defaulted(
              "qos",
              "The queue accepts only these QOS. By default it accepts all.",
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
