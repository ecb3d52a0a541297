package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands a list of nodes as Slurm prints it, such as {@code a[08-10,15],rack[1-2]n[1-4]}. */
final class NodeNames {
  private static final Set<String> NONE = Set.of("", "n/a", "(null)", "None assigned");
  private static final Pattern ITEM = Pattern.compile("(?:[^,\\[]++|\\[[^]]*+])++");
  private static final Pattern BRACKET = Pattern.compile("\\[([\\d,-]++)]");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  /** Far above any cluster. A range takes few bytes to state more than fits in memory. */
  private static final int MOST_NODES = 1_000_000;

  private NodeNames() {}

  static List<String> of(String list) {
    List<String> names = new ArrayList<>();
    if (!NONE.contains(list)) {
      ITEM.matcher(list).results().forEach(item -> expand(item.group(), names));
    }
    return names;
  }

  private static void expand(String item, List<String> names) {
    Matcher bracket = BRACKET.matcher(item);
    if (!bracket.find()) {
      if (names.size() == MOST_NODES) {
        throw new SchedulerException("Slurm lists more than " + MOST_NODES + " nodes for a job");
      }
      names.add(item);
      return;
    }
    for (Matcher range = RANGE.matcher(bracket.group(1)); range.find(); ) {
      String first = range.group(1);
      int last = Integer.parseInt(range.group(2) == null ? first : range.group(2));
      for (int number = Integer.parseInt(first); number <= last; number++) {
        String digits = Integer.toString(number);
        String padded = "0".repeat(Math.max(0, first.length() - digits.length())) + digits;
        expand(item.substring(0, bracket.start()) + padded + item.substring(bracket.end()), names);
      }
    }
  }
}
