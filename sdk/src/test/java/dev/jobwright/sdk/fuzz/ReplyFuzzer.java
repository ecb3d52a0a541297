package dev.jobwright.sdk.fuzz;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.stub.StubScheduler;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/**
 * A Jazzer target for schedulers' replies and for our own records: whatever a {@link Transcript}
 * answers, a client returns or throws {@link SchedulerException}.
 */
public final class ReplyFuzzer {
  private static final Resources ONE_GPU = Resources.builder().gpus(GpuRequest.perNode(1)).build();

  private ReplyFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      ask(new String(input, StandardCharsets.UTF_8));
    } catch (SchedulerException expected) {
      // The documented failure.
    }
  }

  /** The client's answer; empty if the first line is no valid question. */
  static Optional<Object> ask(String text) {
    Transcript transcript = new Transcript(text);
    // An interrupted client does not pause before it asks again.
    Thread.currentThread().interrupt();
    try {
      return ask(transcript.question(), transcript.host());
    } finally {
      Thread.interrupted();
    }
  }

  static Optional<Object> ask(List<String> words, Transport host) {
    return Services.schedulers().stream()
        // The tests' own scheduler only renders, so it has no replies to read.
        .filter(scheduler -> !(scheduler instanceof StubScheduler))
        .filter(scheduler -> words.size() > 1 && scheduler.id().equals(words.get(0)))
        .findFirst()
        .flatMap(scheduler -> ask(scheduler, words.get(1), words.subList(2, words.size()), host));
  }

  private static Optional<Object> ask(
      SchedulerProvider scheduler, String question, List<String> words, Transport host) {
    ClusterClient client = scheduler.connect(Site.unknown(), Templates.standard(), host);
    List<JobId> ids;
    try {
      ids = words.stream().map(JobId::parse).toList();
      ids.forEach(client.control()::handle);
    } catch (RefusedException e) {
      return Optional.empty();
    }
    Optional<JobId> first = ids.stream().findFirst();
    return switch (question) {
      case "status" -> Optional.of(client.status(ids));
      case "usage" -> first.map(client::usage);
      case "logs" -> first.map(client::logs);
      case "list" -> Optional.of(client.list());
      case "probe" -> scheduler.probe().map(probe -> readBack(probe.apply(host)));
      case "gpus" -> scheduler.gpuQuery().map(query -> query.ask(ONE_GPU, Site.unknown(), host));
      case "clean" -> Optional.of(client.clean());
      case "resume" -> first.flatMap(id -> resume(client, id));
      default -> Optional.empty();
    };
  }

  private static Optional<Object> resume(ClusterClient client, JobId id) {
    try {
      return Optional.of(client.resume(id));
    } catch (Transcript.Submits e) {
      return Optional.of(e);
    } catch (RefusedException e) {
      return Optional.empty();
    }
  }

  private static Site readBack(Site site) {
    String yaml = SpecFiles.toYaml(site);
    Site again = SpecFiles.create().parseSite("again.yaml", yaml);
    if (!again.equals(site)) {
      throw new AssertionError(site + "\nwas read back as\n" + again + "\nfrom\n" + yaml);
    }
    return site;
  }
}
