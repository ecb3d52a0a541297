package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.ListedJob;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes the list of a user's jobs, with the same statuses that a query for their ids gives. */
public final class Listings {
  private Listings() {}

  /** Those of these jobs that have not ended, in the same order. */
  public static List<ListedJob> unfinished(JobControl control, Map<JobId, String> names) {
    return names.isEmpty()
        ? List.of()
        : control.status(names.keySet()).values().stream()
            .filter(status -> !status.isFinal())
            .map(status -> ListedJob.of(Objects.requireNonNull(names.get(status.id())), status))
            .toList();
  }
}
