package dev.jobwright.slurm.internal.importing;

import dev.jobwright.core.Imported;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.slurm.SlurmImporter;
import java.util.regex.Pattern;

/** Recognises batch scripts among the files to import. */
public final class BatchScriptImporter implements FileImporter {
  private static final Pattern DIRECTIVE = Pattern.compile("(?md)^#SBATCH");

  @Override
  public String description() {
    return "a batch script, which has a #! line or an #SBATCH directive";
  }

  @Override
  public Match match(String text) {
    if (DIRECTIVE.matcher(text).find()) {
      return Match.DIRECTIVES;
    }
    return FileImporter.isScript(text) ? Match.POSSIBLE : Match.NONE;
  }

  @Override
  public Imported parse(String fileName, String text) {
    return SlurmImporter.create().parse(fileName, text);
  }
}
