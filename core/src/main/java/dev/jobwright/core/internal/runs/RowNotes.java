package dev.jobwright.core.internal.runs;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.util.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A job's rows in its run's folder, from which any process can tell a task's row. The first line
 * names the columns, and each other has an index and its values, encoded as in the record.
 */
final class RowNotes {
  private RowNotes() {}

  /** A job's name may hold anything, and be long. */
  static String fileName(String job) {
    return "rows." + Sha256.of(Stream.of(job)).substring(0, 16);
  }

  static Artifact of(JobSpec job) {
    List<Map<String, String>> rows = job.rows();
    List<String> columns = List.copyOf(rows.get(0).keySet());
    StringBuilder text = new StringBuilder();
    append("index", columns.stream(), text);
    Jobs.array(job)
        .orElseThrow()
        .indices()
        .takeWhile(index -> index < rows.size())
        .forEach(
            index ->
                append(
                    Integer.toString(index),
                    columns.stream().map(column -> rows.get(index).getOrDefault(column, "")),
                    text));
    return new TextFile(fileName(job.name()), text.toString(), false);
  }

  /** The rows by index. A line that is damaged is passed over. */
  static Map<Integer, Map<String, String>> parse(String text) {
    Map<Integer, Map<String, String>> rows = new HashMap<>();
    List<String> columns = new ArrayList<>();
    for (String line : text.lines().toList()) {
      try {
        List<String> words = Stream.of(line.split(" ", -1)).map(RecordLines::decode).toList();
        if (columns.isEmpty()) {
          columns.addAll(words);
        } else if (words.size() == columns.size()) {
          Map<String, String> row = new LinkedHashMap<>();
          for (int column = 1; column < words.size(); column++) {
            row.put(columns.get(column), words.get(column));
          }
          rows.put(Integer.valueOf(words.get(0)), row);
        }
      } catch (IllegalArgumentException ignored) {
        // That task is then named by its index alone.
      }
    }
    return rows;
  }

  private static void append(String first, Stream<String> values, StringBuilder text) {
    text.append(first);
    values.forEach(value -> text.append(' ').append(RecordLines.encode(value)));
    text.append('\n');
  }
}
