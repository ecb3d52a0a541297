package dev.jobwright.core.internal.report;

import dev.jobwright.core.JobSpec;
import java.util.Set;

/**
 * The keys that a job has set to what they are anyway, as in {@code retries: 0} or {@code
 * container: null}. A site's defaults leave them alone.
 */
public record StatedKeys(Set<String> keys) implements Provenance, JobSpec.Extension {
  public StatedKeys {
    keys = Set.copyOf(keys);
  }
}
