package dev.jobwright.slurm;

import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.NativeFallback;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.slurm.internal.directive.DirectiveParser;
import dev.jobwright.slurm.internal.directive.ParsedOption;
import dev.jobwright.slurm.internal.directive.ScriptFile;
import dev.jobwright.slurm.internal.importing.TypedJob;
import java.util.List;

/**
 * Reads batch scripts as {@code sbatch} does. It runs nothing and opens no file. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * JobSpec job = SlurmImporter.create().parse("train.sbatch", text).job();
 * }</pre>
 *
 * Options that have a typed field are stored there, and the others become {@link
 * SlurmOptions#options()}. All that is not a directive becomes the job's {@link JobSpec#script()
 * script}, verbatim.
 */
public final class SlurmImporter {
  private SlurmImporter() {}

  /** An importer. */
  public static SlurmImporter create() {
    return new SlurmImporter();
  }

  /**
   * Reads a script's text. As with {@code sbatch}, a job with no name is named after the file.
   *
   * @throws RefusedException with the lines and reasons, if the job cannot be kept as it is meant
   */
  public Imported parse(String fileName, String text) {
    SourceFile file = new SourceFile(fileName, text);
    ScriptFile script = ScriptFile.read(file);
    List<List<ParsedOption>> components =
        script.components().stream().map(words -> DirectiveParser.read(words, file)).toList();
    file.stopOnErrors();

    return NativeFallback.importJob(
        file,
        TypedJob.NATIVE_FIELD,
        keptNative -> TypedJob.of(components, script.script(), keptNative, file),
        Slurm.create()::check);
  }
}
