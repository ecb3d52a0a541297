package dev.jobwright.core;

import dev.jobwright.core.internal.output.ArtifactSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The files that a rendering produced, and what it had to say about them. */
public sealed interface Artifacts permits ArtifactSet {
  /** The file to hand to the target: the one to submit, run or build. */
  default Artifact main() {
    return files().get(0);
  }

  /** All files, the main one first. They belong in one folder. */
  List<Artifact> files();

  /** The warnings and notes. An error would have been thrown. */
  List<Diagnostic> warnings();

  /**
   * The folders that must exist before the job is submitted, because the scheduler opens logs in
   * them. Relative ones count from where it is submitted.
   */
  List<String> directories();

  /**
   * Writes the files into a folder, which is created if needed, together with those {@link
   * #directories()} that lie inside it. No file is replaced until all are written, each is replaced
   * in one step, and one that is already right is left alone.
   *
   * @return the path of the main file
   */
  Path writeTo(Path directory) throws IOException;
}
