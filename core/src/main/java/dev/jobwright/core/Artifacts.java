package dev.jobwright.core;

import dev.jobwright.core.internal.output.ArtifactSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The files that a rendering produced, with its warnings and notes. */
public sealed interface Artifacts permits ArtifactSet {
  /** The file to hand to the target: the one to submit, run or build. */
  default Artifact main() {
    return files().get(0);
  }

  /** All files, the main one first. They belong in one directory. */
  List<Artifact> files();

  /** The warnings and notes. An error would have been thrown. */
  List<Diagnostic> warnings();

  /**
   * The directories that must exist before the job is submitted, because the scheduler opens logs
   * in them. They may be relative to the directory from which it is submitted.
   */
  List<String> directories();

  /**
   * Writes the files into a directory, which is created if needed, together with those {@link
   * #directories()} that lie inside it. No file is replaced until all are written, each is replaced
   * in one step, and one that is already up to date is left alone.
   *
   * @return the path of the main file
   */
  Path writeTo(Path directory) throws IOException;
}
