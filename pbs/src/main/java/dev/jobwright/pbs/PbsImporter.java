package dev.jobwright.pbs;

import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.pbs.internal.importing.PbsScriptImporter;

/**
 * Reads batch scripts as PBS's {@code qsub} does. It runs nothing and opens no file. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * JobSpec job = PbsImporter.create().parse("fit.pbs", text).job();
 * }</pre>
 *
 * Options that have a typed field are stored there, and the others in {@link PbsOptions}. The rest
 * becomes the job's {@link JobSpec#script() script}, verbatim.
 */
public final class PbsImporter {
  private PbsImporter() {}

  /** An importer. */
  public static PbsImporter create() {
    return new PbsImporter();
  }

  /**
   * Reads a script's text. As with {@code qsub}, a job with no name is named after the file.
   *
   * @throws RefusedException with the lines and reasons, if the job cannot be kept as it is meant
   */
  public Imported parse(String fileName, String text) {
    return new PbsScriptImporter().parse(fileName, text);
  }
}
