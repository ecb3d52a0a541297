package dev.jobwright.core.internal.usage;

import static java.util.stream.Collectors.joining;

import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Spelling;
import java.util.List;

/**
 * Finds jobs whose work a scheduler does not see. Docker's containers belong to its daemon, and
 * Podman's leave the job's tree of processes. What is measured is then only the engine's client,
 * and a request that was based on it would be far too low.
 */
public final class DetachedContainers {
  private DetachedContainers() {}

  /** For {@code grep -E}: a line of a script, other than a comment, that calls such an engine. */
  public static String pattern(List<Engine> engines) {
    return engines.stream()
        .map(engine -> Spelling.of(engine.name()))
        .collect(joining("|", "^([^#]*[^#[:alnum:]_.=-])?(", ") "));
  }

  /** Whether this script on the host calls one of the engines; false if it is gone. */
  public static boolean areStartedBy(Transport host, String script, List<Engine> engines) {
    Reply reply =
        host.run(Call.ofProgram("", List.of("grep", "-qsE", "--", pattern(engines), script)));
    if (reply.isLost()) {
      throw reply.failure();
    }
    return reply.succeeded();
  }
}
