package dev.jobwright.gridengine;

import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.gridengine.internal.importing.GridEngineScriptImporter;

/**
 * Reads batch scripts as Grid Engine's {@code qsub} does. It runs nothing and opens no file.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * JobSpec job = GridEngineImporter.create().parse("fit.sge", text).job();
 * }</pre>
 *
 * Options that have a typed field are stored there, and the others in {@link GridEngineOptions}.
 * The rest becomes the job's {@link JobSpec#script() script}, verbatim.
 */
public final class GridEngineImporter {
  private GridEngineImporter() {}

  /** An importer. */
  public static GridEngineImporter create() {
    return new GridEngineImporter();
  }

  /**
   * Reads a script's text. As with {@code qsub}, a job with no name is named after the file.
   *
   * @throws RefusedException with the lines and reasons, if the job cannot be kept as it is meant
   */
  public Imported parse(String fileName, String text) {
    return new GridEngineScriptImporter().parse(fileName, text);
  }
}
