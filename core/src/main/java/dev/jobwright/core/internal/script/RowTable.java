package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A job's rows as data, one line for each. A small table is a {@code case} in the set-up instead,
 * which is easier to read, but which every task parses whole.
 */
public final class RowTable {
  /** Shell code for the running script's own file. */
  public static final String OWN_FILE = "\"$0\"";

  private static final int MOST_SMALL_ROWS = 1000;
  private static final int MOST_SMALL_CHARACTERS = 256 << 10;

  /** With its {@code #} and its line break, a row's position takes the 12 bytes of find_row.sh. */
  private static final int POSITION_DIGITS = 10;

  private final JobSpec job;
  private final List<String> columns;

  /** Each row's values as bash words. */
  private final List<String> lines;

  /** The rows that the text holds. */
  private final int[] held;

  private RowTable(JobSpec job, List<String> lines, IntStream held) {
    this.job = job;
    this.columns = List.copyOf(job.rows().get(0).keySet());
    this.lines = lines;
    this.held = held.takeWhile(row -> row < lines.size()).toArray();
  }

  /** The table of a job that has rows. Its script is then written {@code withRowSet}. */
  public static RowTable of(JobSpec job, Report report) {
    List<Map<String, String>> rows = job.rows();
    Set<String> columns = rows.get(0).keySet();
    List<String> lines = new ArrayList<>(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      StringJoiner line = new StringJoiner(" ");
      for (String column : columns) {
        String cell = rows.get(row).getOrDefault(column, "");
        line.add(Shell.BASH.quote(report.text("rows[" + row + "]." + column, cell)));
      }
      lines.add(line.toString());
    }
    return new RowTable(job, lines, IntStream.range(0, lines.size()));
  }

  /** The same, if the job has a large one. */
  public static Optional<RowTable> ifLarge(JobSpec job, Report report) {
    boolean large =
        job.rows().size() > MOST_SMALL_ROWS
            || job.rows().stream()
                    .flatMap(row -> row.values().stream())
                    .mapToLong(String::length)
                    .sum()
                > MOST_SMALL_CHARACTERS;
    return large ? Optional.of(of(job, report)) : Optional.empty();
  }

  /** The table with only the rows of this part. */
  public RowTable only(ArrayPart part) {
    return new RowTable(job, lines, part.indices().indices().map(own -> part.offset() + own));
  }

  /** The table as the end of a file. All its lines are comments to bash. */
  public String text() {
    StringBuilder text = new StringBuilder();
    int first = held.length == 0 ? 0 : held[0];
    long[] starts = new long[end() - first];
    Arrays.fill(starts, -1);
    long bytes = 0;
    for (int row : held) {
      String line = "#" + row + " " + lines.get(row) + "\n";
      starts[row - first] = bytes;
      bytes += line.getBytes(StandardCharsets.UTF_8).length;
      text.append(line);
    }
    bytes += (POSITION_DIGITS + 2L) * starts.length;
    for (long start : starts) {
      String position = Long.toString(start < 0 ? 0 : bytes - start);
      text.append('#').append("0".repeat(POSITION_DIGITS - position.length()));
      text.append(position).append('\n');
    }
    return text.toString();
  }

  /** The script with the table at its end, where bash stops reading before it. */
  public String after(String script) {
    return after(script, text());
  }

  /** The same for a table's {@link #text}. */
  public static String after(String script, String text) {
    return script + (script.endsWith("\n") ? "" : "\n") + "exit\n\n" + text;
  }

  /** Code that sets the task's row from the file, given as shell code, that ends in the table. */
  public String lookUpIn(String file, RenderContext context) {
    return ScriptTemplates.ROW_LOOK_UP.code(
        Map.of(
            "findRow", new Encoded(ScriptTemplates.FILES.shell("find_row.sh")),
            "file", new Encoded(file),
            "index", new Encoded(context.quote("rows", Word.arrayIndex())),
            "count", end(),
            "variables", variables()),
        Shell.BASH);
  }

  /** A here-document of the rows that run, in order, for a script that runs them all itself. */
  public String hereDocument() {
    return HereDocument.of(
        Jobs.array(job)
            .orElseThrow()
            .indices()
            .takeWhile(index -> index < lines.size())
            .mapToObj(lines::get)
            .collect(Collectors.joining("\n", "", "\n")));
  }

  /** Code that sets the task's row from the next line of that here-document, on descriptor 9. */
  public String lookUpNext() {
    return ScriptTemplates.ROW_LOOK_UP.code(Map.of("variables", variables()), Shell.BASH);
  }

  /** The index after the last row of the text. */
  private int end() {
    return held.length == 0 ? 0 : held[held.length - 1] + 1;
  }

  private List<Encoded> variables() {
    return Encoded.each(columns.stream().map(WordResolver::rowVariable).toList());
  }
}
