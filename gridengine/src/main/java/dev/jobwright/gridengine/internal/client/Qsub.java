package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.RecordedCommands;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.gridengine.internal.render.GridEngineRequest;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What qsub's errors mean, and how a job is found whose reply was lost. */
public record Qsub(Transport host) implements RecordedCommands.Own<GridEngineRequest> {
  /** The master may have taken the job. */
  private static final Pattern NO_ANSWER =
      Pattern.compile(
          "(?i)failed receiving gdi request|receive timeout|got read error|can't unpack gdi");

  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)unable to (send message to|contact) qmaster|commlib error|can't connect to service"
              + "|cannot (get connection|resolve)");

  private static final Pattern REFUSED =
      Pattern.compile("(?m)^(Unable to run job|Unable to read script file|qsub: |error: |ERROR! )");

  @Override
  public Failure classify(String errors) {
    if (NO_ANSWER.matcher(errors).find()) {
      return Failure.NO_ANSWER;
    }
    if (UNREACHABLE.matcher(errors).find()) {
      return Failure.UNREACHABLE;
    }
    return REFUSED.matcher(errors).find() ? Failure.REFUSED : Failure.OTHER;
  }

  @Override
  public Optional<String> findQueued(String script) {
    Commands commands = new Commands(host);
    return commands.details(new GridEngineQueue(host).own().keySet()).entrySet().stream()
        .filter(job -> job.getValue().script().endsWith(script))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Judges the job as if the cluster were empty. */
  @Override
  public String testCommand(GridEngineRequest request) {
    return "qsub -C '#$' -b n -w v";
  }

  @Override
  public String testName() {
    return "qsub -w v";
  }

  @Override
  public Optional<Site> probe() {
    return Optional.of(GridEngineProbe.site(host));
  }
}
