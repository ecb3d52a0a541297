package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Usage;

public interface UsageQuery {
  UsageQuery NONE =
      (id, client) -> {
        throw new UnsupportedOperationException();
      };

  Usage usage(JobId id, ClusterClient client);
}
