package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Optional;

/**
 * A private folder on each node's own disk, in which the steps run. The job's input files are
 * copied there. Its output files are copied back, even after a failure, and the folders are
 * removed.
 */
@AutoValue
public abstract class Scratch {
  Scratch() {}

  /** Where the folder is made; if empty, in {@link Site#scratch()}, {@code $TMPDIR} or /tmp. */
  public abstract Optional<Word> parent();

  /** A folder in {@link Site#scratch()}, or else in {@code $TMPDIR} or {@code /tmp}. */
  public static Scratch onNode() {
    return new AutoValue_Scratch(Optional.empty());
  }

  /** A folder inside this directory of each node. */
  public static Scratch under(String parent) {
    return under(Word.text(parent));
  }

  /** Like {@link #under(String)}, for a path that holds run-time values. */
  public static Scratch under(Word parent) {
    return new AutoValue_Scratch(Optional.of(Require.notEmpty("scratch.under", parent)));
  }
}
