package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import java.util.List;
import java.util.Optional;

/**
 * What accounting said, or why it said nothing. Its failure must not hide what the controller said.
 *
 * @param isKept false if the cluster has no accounting
 * @param lastingFailure the message of a failure that waiting will not mend
 */
record Accounting(boolean isKept, Listing listing, Optional<String> lastingFailure) {
  /** The reason for a wait is of no use once the job has left the queue. */
  private static final Listing.Columns COLUMNS = new Listing.Columns("|", List.of());

  static Accounting of(SlurmCommands commands, String cluster, List<String> numbers) {
    Listing all = Listing.NO_JOBS;
    try {
      for (List<String> batch : Copies.inBatches(numbers, SlurmCommands.MOST_IDS)) {
        Optional<Listing> answer = commands.recorded(cluster, batch, COLUMNS);
        if (answer.isEmpty()) {
          return new Accounting(false, Listing.NO_JOBS, Optional.empty());
        }
        all = all.plus(answer.get());
      }
      return new Accounting(true, all, Optional.empty());
    } catch (SchedulerException e) {
      String message = String.valueOf(e.getMessage());
      return new Accounting(
          true,
          all.plus(Listing.inDoubt(message)),
          e.isRetryable() ? Optional.empty() : Optional.of(message));
    }
  }

  /** Why what it lacks may exist all the same. Throws if it will never be known. */
  Optional<String> doubt() {
    if (lastingFailure.isPresent()) {
      throw SchedulerException.permanent(lastingFailure.get());
    }
    return listing.doubt();
  }
}
