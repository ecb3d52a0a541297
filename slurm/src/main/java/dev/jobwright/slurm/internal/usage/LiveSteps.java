package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks a job's nodes, through {@code sstat}, for the figures of the steps that still run. */
final class LiveSteps {
  private static final List<String> COLUMNS =
      List.of("JobID", "Nodelist", "MaxRSS", "TRESUsageInTot");

  private LiveSteps() {}

  /** The attempt stays as it is where there is no answer, as for another user's job. */
  static LastAttempt addTo(LastAttempt attempt, SlurmCommands commands) {
    if (attempt.job().row().hasEnded()
        || attempt.steps().stream().allMatch(step -> step.row().hasEnded())) {
      return attempt;
    }
    Reply reply =
        commands.run(
            "sstat",
            "",
            List.of(
                "--allsteps",
                "--noconvert",
                "--noheader",
                "--parsable2",
                "--jobs=" + attempt.job().row().rawNumber(),
                "--format=" + String.join(",", COLUMNS)));
    Map<String, String[]> live = new HashMap<>();
    reply
        .out()
        .lines()
        .map(line -> line.split("\\|", -1))
        .filter(values -> values.length == COLUMNS.size())
        .forEach(values -> live.put(values[0].substring(values[0].indexOf('.') + 1), values));
    List<UsageRow> steps =
        attempt.steps().stream()
            .map(
                step -> {
                  String[] now = live.get(step.stepName());
                  // sstat knows only the local cluster, where the number may be another job's.
                  return now == null
                          || step.row().hasEnded()
                          || !NodeNames.of(now[1]).equals(step.nodes())
                      ? step
                      : step.withLive(now[2], now[3]);
                })
            .toList();
    return new LastAttempt(attempt.job(), steps, attempt.firstSubmitted());
  }
}
