package dev.jobwright.core;

import dev.jobwright.core.internal.word.WordLine;
import java.util.List;
import java.util.Map;

/** A command, as an argument list for a process or as text for a shell. */
public sealed interface CommandLine permits WordLine {
  /**
   * The program and its arguments, for {@link ProcessBuilder}.
   *
   * @throws RefusedException if an argument reads a variable that has no fallback
   */
  default List<String> arguments() {
    return arguments(Map.of());
  }

  /**
   * The program and its arguments, with variables read from the given environment.
   *
   * @throws RefusedException if an argument reads a variable that is not there and has no fallback
   */
  List<String> arguments(Map<String, String> environment);

  /** One line for bash, to paste or to put in a script. {@code toString()} gives the same. */
  String text();

  /** The warnings and notes. An error would have been thrown. */
  List<Diagnostic> warnings();
}
