package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Imported;
import dev.jobwright.core.RefusedException;

/** Reads one scheduler's own kind of job file. */
public interface FileImporter {
  /** How much a text looks like this kind of file. The best match is tried first. */
  enum Match {
    NONE,
    /** Nothing rules it out, as with any script for a scheduler that takes scripts. */
    POSSIBLE,
    /** It has directives that scripts for other schedulers may carry too. */
    SHARED_DIRECTIVES,
    /** It has this scheduler's own directives. */
    DIRECTIVES,
    /** It has a statement that other kinds of file hardly ever hold. */
    STATEMENT
  }

  /** The kind of file and how it is recognised, for a message. */
  String description();

  Match match(String text);

  /** Throws {@link RefusedException} if the job cannot be kept as it is meant. */
  Imported parse(String fileName, String text);

  /** Whether the text begins by naming its interpreter. */
  static boolean isScript(String text) {
    return text.startsWith("#!") || text.startsWith("\uFEFF#!");
  }
}
