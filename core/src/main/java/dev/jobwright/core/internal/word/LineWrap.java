package dev.jobwright.core.internal.word;

import java.util.ArrayList;
import java.util.List;

/** Breaks a long command into lines, so that a script stays within 120 columns. */
public final class LineWrap {
  /** Leaves room for the indentation of a function and a subshell, an exec and a backslash. */
  private static final int WIDTH = 105;

  private static final String INDENT = "  ";

  private LineWrap() {}

  /** Whether the code can stand on one line. */
  public static boolean fits(String code) {
    return code.length() <= WIDTH && code.indexOf('\n') < 0;
  }

  /**
   * Encoded words as one line if they fit, and else with each option on a line of its own, followed
   * by its values. The lines have no backslashes yet.
   */
  public static List<String> split(List<String> words) {
    String whole = String.join(" ", words);
    if (fits(whole)) {
      return List.of(whole);
    }
    List<String> lines = new ArrayList<>();
    String line = words.get(0);
    for (String word : words.subList(1, words.size())) {
      if (isOption(word) || !fits(line + " " + word)) {
        lines.add(line);
        line = INDENT + word;
      } else {
        line += " " + word;
      }
    }
    lines.add(line);
    return lines;
  }

  /** The lines of a command that follows another, as its arguments. */
  public static List<String> indented(List<String> lines) {
    return lines.stream().map(line -> INDENT + line).toList();
  }

  /** The lines of one command, each but the last ending in a backslash. */
  public static List<String> continued(List<String> lines) {
    List<String> ended = new ArrayList<>(lines.size());
    for (String line : lines) {
      ended.add(ended.size() < lines.size() - 1 ? line + " \\" : line);
    }
    return ended;
  }

  /** A single letter that only says how to read the next word, as in sh -c, is left in place. */
  private static boolean isOption(String word) {
    return word.matches("(?s)[\"']?--?[A-Za-z].*") && !word.equals("-c");
  }
}
