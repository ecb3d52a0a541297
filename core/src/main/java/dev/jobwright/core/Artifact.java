package dev.jobwright.core;

import dev.jobwright.core.internal.output.TextFile;

/** One generated file. */
public sealed interface Artifact permits TextFile {
  /** Its name, without a directory. */
  String name();

  /** Its content, to be stored as UTF-8. */
  String text();

  /** Whether it is a script that should be executable. */
  boolean executable();
}
