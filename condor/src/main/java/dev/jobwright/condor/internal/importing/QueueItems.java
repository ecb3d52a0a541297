package dev.jobwright.condor.internal.importing;

import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the items that a {@code queue} statement lists in the file itself. */
final class QueueItems {
  private static final int MOST_CELLS = 10_000;
  private static final Pattern HEAD =
      Pattern.compile("(?is)(.{0,1000}?)(?<![^\\s,])(in|from|matching)(?![^\\s(\\[])(.*)");
  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]++");
  private static final Pattern COLUMN_END = Pattern.compile("[, \\t][ \\t]*+");
  private static final Pattern UNIT_SEPARATOR = Pattern.compile("[ \\t]{0,99}\\x1f[ \\t]*+");

  /** Macros in a cell would be expanded, and quotes would change the arguments. */
  private static final Pattern CELL = Pattern.compile("[^\\x00-\\x1f$'\"\\\\]++");

  private QueueItems() {}

  /** The macros that the statement sets for each item, in lower case. */
  static List<String> variables(String queue) {
    return asWritten(queue).stream().map(Statement::macro).toList();
  }

  private static List<String> asWritten(String queue) {
    Matcher head = HEAD.matcher(queue);
    if (!head.matches()) {
      return List.of();
    }
    List<String> names = words(head.group(1));
    return names.isEmpty() ? List.of("item") : names;
  }

  /** One job for each row, by variable as it is written; empty for any other statement. */
  static List<Map<String, String>> rows(String queue) {
    Matcher head = HEAD.matcher(queue);
    List<String> variables = asWritten(queue);
    if (!head.matches()
        || queue.length() > 100 * MOST_CELLS
        || !variables.stream().allMatch(Require::isVariableName)
        || Set.copyOf(variables(queue)).size() < variables.size()) {
      return List.of();
    }
    List<String> items = items(head.group(2).toLowerCase(Locale.ROOT), head.group(3).trim());
    if (items.size() * variables.size() > MOST_CELLS) {
      return List.of();
    }
    List<Map<String, String>> rows = new ArrayList<>();
    for (String item : items) {
      // The last variable gets the rest of the line.
      Pattern end = item.contains("\u001f") ? UNIT_SEPARATOR : COLUMN_END;
      String[] cells = end.split(item, variables.size());
      if (cells.length < variables.size() || !Stream.of(cells).allMatch(CELL.asMatchPredicate())) {
        return List.of();
      }
      Map<String, String> row = new LinkedHashMap<>();
      for (int i = 0; i < cells.length; i++) {
        row.put(variables.get(i), cells[i]);
      }
      rows.add(row);
    }
    return rows;
  }

  private static List<String> items(String keyword, String list) {
    boolean enclosed = list.startsWith("(") && list.endsWith(")");
    String inside = enclosed ? list.substring(1, list.length() - 1) : list;
    if (keyword.equals("in") && !list.startsWith("[") && (enclosed || !list.startsWith("("))) {
      return words(inside);
    }
    return keyword.equals("from") && enclosed
        ? inside.replaceFirst("^[ \\t]*\n", "").lines().map(String::trim).toList()
        : List.of();
  }

  private static List<String> words(String text) {
    return SEPARATOR
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .limit(MOST_CELLS + 1)
        .toList();
  }
}
