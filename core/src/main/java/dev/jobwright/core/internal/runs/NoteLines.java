package dev.jobwright.core.internal.runs;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of a note in a run's folder: words of any text, encoded as in the record. */
public final class NoteLines {
  private NoteLines() {}

  /** With its line break. */
  public static String of(String... words) {
    return Stream.of(words).map(RecordLines::encode).collect(Collectors.joining(" ", "", "\n"));
  }

  /** Throws {@link IllegalArgumentException} if the line is damaged. */
  public static List<String> words(String line) {
    return Stream.of(line.split(" ", -1)).map(RecordLines::decode).toList();
  }
}
