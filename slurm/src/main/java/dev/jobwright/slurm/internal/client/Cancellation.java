package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Cancels jobs. Slurm removes a job as soon as it finds its parent cancelled, and that would read
 * as skipped. So children, which have the higher numbers, go first, and from 23.11.6 on {@code
 * --ctld} makes one request of them all.
 */
final class Cancellation {
  private static final Pattern NOTHING_TO_DO =
      Pattern.compile(
          ".*Kill job error.*: (Invalid job id specified|.* already completing or completed)");

  private Cancellation() {}

  static void of(SlurmCommands commands, Collection<SlurmId> ids) {
    SlurmId.byCluster(ids)
        .forEach(
            (cluster, some) -> {
              List<String> all =
                  some.stream()
                      .sorted(
                          Comparator.comparingLong((SlurmId id) -> Long.parseLong(id.number()))
                              .reversed())
                      .flatMap(id -> id.arguments().stream())
                      .toList();
              // With a step among its arguments, scancel sends a request for each.
              cancel(commands, cluster, all.stream().filter(id -> !id.contains(".")).toList());
              cancel(commands, cluster, all.stream().filter(id -> id.contains(".")).toList());
            });
  }

  private static void cancel(SlurmCommands commands, String cluster, List<String> ids) {
    for (List<String> batch : Copies.inBatches(ids, SlurmCommands.MOST_IDS)) {
      Reply reply =
          commands.run("scancel", cluster, Copies.plusAll(List.of("--quiet", "--ctld"), batch));
      List<String> errors =
          reply.err().lines().filter(line -> !NOTHING_TO_DO.matcher(line).matches()).toList();
      if (!reply.succeeded()) {
        throw SlurmCommands.failure(
            new Reply(reply.command(), reply.status(), reply.out(), String.join("\n", errors)));
      }
      // With --ctld, it exits with 0 even if it could not cancel a job.
      Optional<String> refusal =
          errors.stream().filter(line -> line.contains("Kill job error")).findFirst();
      if (refusal.isPresent()) {
        throw SlurmCommands.failure(refusal.get());
      }
    }
  }
}
