package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import java.util.List;

/** The one implementation of {@link Imported}. */
public record ImportedJob(JobSpec job, List<Diagnostic> warnings) implements Imported {
  public ImportedJob {
    warnings = List.copyOf(warnings);
  }
}
