package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.client.Answers;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.site.ProbedVersions;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.pbs.PbsSite;
import dev.jobwright.pbs.internal.render.PbsExtensions;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drafts a {@link Site} from a running PBS. It only reads, and submits nothing. */
public final class PbsProbe {
  private static final Pattern FOR_EACH_USER = Pattern.compile("u:PBS_GENERIC=([1-9]\\d{0,8})]");
  private static final Pattern VERSION = Pattern.compile("\\d{1,6}(\\.\\d{1,6}){1,2}");

  private PbsProbe() {}

  public static Site site(Transport host) {
    return Answers.read("PBS's configuration", () -> read(host));
  }

  private static Site read(Transport host) {
    PbsCommands commands = new PbsCommands(host);
    Attributes server = server(commands);
    List<Attributes> queues = commands.show("Queue: ", "qstat", "-Q", "-f", "-w");
    ProbedNodes nodes = nodes(commands);

    Site.Builder site =
        Site.builder(server.name())
            .scheduler("pbs")
            .nodeGroups(nodes.groups())
            .queues(new ProbedQueues(server, queues, nodes).all());
    if (server.text("default_queue").isEmpty()) {
      site.require(Site.Requirement.QUEUE);
    }
    Matcher queued = FOR_EACH_USER.matcher(server.text("max_queued"));
    if (queued.find()) {
      site.maxQueuedJobs(Integer.parseInt(queued.group(1)));
    }
    Matcher version = VERSION.matcher(server.text("pbs_version"));
    if (version.find()) {
      site.version("pbs", version.group());
    }
    ProbedVersions.addTo(site, host);
    PbsSite.Builder pbs = PbsSite.builder();
    maxArrayTasks(server).ifPresent(pbs::maxArrayTasks);
    nodes.gpuModelResource().ifPresent(pbs::gpuModelResource);
    return site.with(pbs.build()).build();
  }

  /** The site, with the server's limit on the size of an array, unless it has one. */
  public static Site withArrayLimit(Site site, Transport host) {
    PbsSite pbs = PbsExtensions.site(site);
    if (pbs.maxArrayTasks().isPresent()) {
      return site;
    }
    PbsSite.Builder known = pbs.toBuilder();
    maxArrayTasks(server(new PbsCommands(host))).ifPresent(known::maxArrayTasks);
    return site.toBuilder().with(known.build()).build();
  }

  /** The site, with the resource for a GPU's model that the nodes have, unless it names one. */
  public static Site withGpuModels(Site site, Transport host) {
    PbsSite pbs = PbsExtensions.site(site);
    if (pbs.gpuModelResource().isPresent()) {
      return site;
    }
    return nodes(new PbsCommands(host))
        .gpuModelResource()
        .map(name -> site.toBuilder().with(pbs.toBuilder().gpuModelResource(name).build()).build())
        .orElse(site);
  }

  /**
   * The site, with the server's queues and nodes unless it has any. They are only for checking, so
   * no queue but the default is chosen for a job, as at its submission.
   */
  public static Site withLimits(Site site, Transport host) {
    if (!site.queues().isEmpty() || !site.nodeGroups().isEmpty()) {
      return site;
    }
    Site probed = site(host);
    List<SiteQueue> queues =
        probed.queues().stream()
            .map(queue -> queue.toBuilder().onlyByName(!queue.isDefault()).build())
            .toList();
    return site.toBuilder()
        .name(site.name().equals(Site.unknown().name()) ? probed.name() : site.name())
        .nodeGroups(probed.nodeGroups())
        .queues(queues)
        .build();
  }

  private static Attributes server(PbsCommands commands) {
    return commands.show("Server: ", "qstat", "-B", "-f", "-w").stream()
        .findFirst()
        .orElseThrow(
            () -> new SchedulerException("qstat on " + commands.host() + " named no server"));
  }

  private static OptionalInt maxArrayTasks(Attributes server) {
    return server.positive("max_array_size").stream().filter(most -> most > 1).findAny();
  }

  /** A cluster in a cloud may have no nodes at present, and a site may withhold the command. */
  private static ProbedNodes nodes(PbsCommands commands) {
    Reply reply = commands.run("pbsnodes", List.of("pbsnodes", "-a", "-v"));
    if (reply.isNotFound() || reply.err().matches("(?s).*(no node list|Unauthorized).*")) {
      return new ProbedNodes(List.of());
    }
    return new ProbedNodes(Attributes.list(reply.orThrow(), ""));
  }
}
