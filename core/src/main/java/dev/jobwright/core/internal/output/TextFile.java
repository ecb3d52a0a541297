package dev.jobwright.core.internal.output;

import dev.jobwright.core.Artifact;

/** The one implementation of {@link Artifact}. */
public record TextFile(String name, String text, boolean executable) implements Artifact {
  private static final int LONGEST_STEM = 100;

  /** A name that is safe in any shell, directive and file system, made from a job's name. */
  public static String stem(String name) {
    char[] stem = name.substring(0, Math.min(name.length(), LONGEST_STEM)).toCharArray();
    for (int i = 0; i < stem.length; i++) {
      char c = stem[i];
      boolean kept =
          c < 0x80 && (Character.isLetterOrDigit(c) || (i > 0 && (c == '.' || c == '-')));
      stem[i] = kept ? c : '_';
    }
    return new String(stem);
  }
}
