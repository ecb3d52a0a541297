package dev.jobwright.core;

import dev.jobwright.core.internal.importing.ImportedJob;
import java.util.List;

/** A job that was read from a scheduler's own file, and what looked wrong in that file. */
public sealed interface Imported permits ImportedJob {
  /**
   * The job. It remembers its file, so that the diagnostics of a later rendering have line numbers.
   */
  JobSpec job();

  /** The warnings and notes, by line. An error would have been thrown. */
  List<Diagnostic> warnings();
}
