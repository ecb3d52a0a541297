package dev.jobwright.condor.internal.statement;

import dev.jobwright.condor.internal.syntax.ContinuedLines;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.ColumnNames;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a job's array and rows into a {@code queue} statement, and its references into macros. */
public final class QueueStatement {

  private static final String INDEX = "array_index";
  private static final int MOST_ON_A_LINE = 12;

  private final JobSpec job;
  private final boolean isNative;
  private final int[] indices;
  private final Set<String> tabulated = new LinkedHashSet<>();

  /** {@code isNative} is true if the job has a native queue statement. */
  public QueueStatement(JobSpec job, boolean isNative) {
    this.job = job;
    this.isNative = isNative;
    this.indices =
        Jobs.array(job).stream()
            .flatMapToInt(ArraySpec::indices)
            .filter(index -> job.rows().isEmpty() || index < job.rows().size())
            .toArray();
    chooseColumns();
  }

  /**
   * Blanks and commas end a cell, except in the last column, which gets the rest of the line.
   * Columns that name files get that place first, since the wrapper cannot hold those instead.
   */
  private void chooseColumns() {
    List<Word> paths = new ArrayList<>(Copies.plusAll(job.inputFiles(), Jobs.logs(job)));
    for (OutputFile file : job.outputFiles()) {
      paths.add(file.path());
      file.destination().ifPresent(paths::add);
    }
    Set<String> byPriority = new LinkedHashSet<>();
    paths.stream()
        .flatMap(path -> Words.parts(path).stream())
        .filter(part -> part.kind() == WordPart.Kind.ROW && columns().contains(part.value()))
        .forEach(part -> byPriority.add(part.value()));
    byPriority.addAll(columns());
    // Macro names are the same in any letter case.
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> withSeparators = new ArrayList<>();
    for (String column : byPriority) {
      if (seen.add(macroName(column))
          && cells(column).allMatch(cell -> CellFaults.of(cell).isEmpty())) {
        boolean separates = cells(column).anyMatch(QueueStatement::separates);
        (separates ? withSeparators : tabulated).add(column);
      }
    }
    withSeparators.stream().limit(1).forEach(tabulated::add);
  }

  private static boolean separates(String cell) {
    return cell.contains(" ") || cell.contains(",");
  }

  /** Why the submit file cannot hold this column, with the first row that is to blame. */
  public String whyNotHeld(String column) {
    Word word = Word.row(column);
    Optional<String> last =
        tabulated.stream()
            .filter(held -> cells(held).anyMatch(QueueStatement::separates))
            .findAny();
    return first(word, cell -> CellFaults.of(cell).isPresent())
        .map(cell -> cell.quoted() + " " + CellFaults.of(cell.text()).orElseThrow())
        .or(
            () ->
                last.flatMap(
                    other ->
                        first(word, QueueStatement::separates)
                            .map(
                                cell ->
                                    cell.quoted()
                                        + " has a blank or comma, which only one column may have,"
                                        + " and "
                                        + other
                                        + " has one too")))
        .orElse("its name differs from another column's only in letter case");
  }

  /** What a word expands to; {@code where} is "in row 3, ", or empty if it reads no row. */
  public record Expansion(String where, String text) {
    String quoted() {
      return where + Report.quote(text);
    }
  }

  /** The first of the word's {@link #expansions} that passes the test. */
  public Optional<Expansion> first(Word word, Predicate<String> test) {
    List<String> texts = expansions(word).toList();
    boolean readsRow = Words.contains(word, WordPart.Kind.ROW);
    return IntStream.range(0, texts.size())
        .filter(i -> test.test(texts.get(i)))
        .mapToObj(i -> new Expansion(readsRow ? "in row " + indices[i] + ", " : "", texts.get(i)))
        .findFirst();
  }

  /** Whether the submit file can hold every column. If not, the wrapper holds the rows. */
  public boolean holdsAllRows() {
    return tabulated.size() == columns().size();
  }

  /** The word with macros for its references; empty if a submit file has none for one of them. */
  public Optional<Word> withMacros(Word word) {
    return Words.parts(word).stream().allMatch(part -> macro(part).isPresent())
        ? Optional.of(Words.replace(word, part -> macro(part).orElseThrow()))
        : Optional.empty();
  }

  /** The word as it expands in each row, with 0 for any id or index. */
  public Stream<String> expansions(Word word) {
    IntStream rows =
        Words.contains(word, WordPart.Kind.ROW) ? IntStream.of(indices) : IntStream.of(0);
    return rows.mapToObj(
        row ->
            Words.parts(Words.named(word, job.name())).stream()
                .map(
                    part ->
                        switch (part.kind()) {
                          case TEXT -> part.value();
                          case ROW -> cell(row, part.value());
                          default -> "0";
                        })
                .collect(Collectors.joining()));
  }

  /** The statement. It defines only the macros that the commands read. */
  public List<String> lines(String commands) {
    if (job.extension(NodeTasks.class).isPresent()) {
      return List.of("queue");
    }
    boolean readsIndex = commands.contains("$(" + INDEX + ")");
    List<String> read =
        tabulated.stream()
            .filter(column -> commands.contains("$(" + macroName(column) + ")"))
            .toList();
    if (!read.isEmpty()) {
      return table(read, readsIndex);
    }
    String counted = indices.length > 1 ? "queue " + indices.length : "queue";
    if (!readsIndex || indices.length == 0) {
      return List.of(counted);
    }
    if (indices.length <= MOST_ON_A_LINE) {
      return List.of(
          ContinuedLines.wrap(
              IntStream.of(indices)
                  .mapToObj(Integer::toString)
                  .collect(Collectors.joining(", ", "queue " + INDEX + " in (", ")"))));
    }
    int step = indices[1] - indices[0];
    if (IntStream.range(1, indices.length).allMatch(i -> indices[i] - indices[i - 1] == step)) {
      return List.of(
          "array_position = " + indices[0] + " + " + (step == 1 ? "" : step + " * ") + "$(Process)",
          INDEX + " = $INT(array_position)",
          counted);
    }
    return table(List.of(), true);
  }

  /** What the statement would define for one task, as assignments. */
  List<String> macrosOf(int index) {
    List<String> lines = new ArrayList<>(List.of(INDEX + " = " + index));
    tabulated.forEach(column -> lines.add(macroName(column) + " = " + cell(index, column)));
    return lines;
  }

  private List<String> table(List<String> columns, boolean withIndex) {
    List<String> macros = new ArrayList<>(withIndex ? List.of(INDEX) : List.of());
    columns.forEach(column -> macros.add(macroName(column)));
    List<String> lines = new ArrayList<>();
    lines.add(ContinuedLines.wrap("queue " + String.join(", ", macros) + " from ("));
    for (int index : indices) {
      StringJoiner line = new StringJoiner(", ");
      if (withIndex) {
        line.add(Integer.toString(index));
      }
      columns.forEach(column -> line.add(cell(index, column)));
      lines.add("  " + line);
    }
    lines.add(")");
    return lines;
  }

  private Optional<Word> macro(WordPart part) {
    boolean several = isNative || indices.length > 0;
    Optional<NodeTasks> nodes = job.extension(NodeTasks.class);
    boolean countsFromZero =
        nodes.isEmpty() && (indices.length == 0 || indices[indices.length - 1] < indices.length);
    return switch (part.kind()) {
      case TEXT -> Optional.of(Words.of(part));
      case JOB_NAME -> Optional.of(Word.text(job.name()));
      case JOB_ID ->
          Optional.of(SubmitText.macro(several ? "$(Cluster).$(Process)" : "$(Cluster)"));
      case ARRAY_ID ->
          Optional.of(SubmitText.macro(nodes.map(NodeTasks::arrayId).orElse("$(Cluster)")));
      case ARRAY_INDEX ->
          Optional.of(SubmitText.macro(countsFromZero ? "$(Process)" : "$(" + INDEX + ")"));
      case ROW ->
          Optional.of(SubmitText.macro("$(" + macroName(part.value()) + ")"))
              .filter(macro -> tabulated.contains(part.value()));
      default -> Optional.empty();
    };
  }

  private static String macroName(String column) {
    return SubmitText.ROW_PREFIX + ColumnNames.inAscii(column);
  }

  private Set<String> columns() {
    return job.rows().isEmpty() ? Set.of() : job.rows().get(0).keySet();
  }

  private Stream<String> cells(String column) {
    return IntStream.of(indices).mapToObj(index -> cell(index, column));
  }

  /** A reference to a column or to rows that the job lacks is reported elsewhere. */
  private String cell(int row, String column) {
    return job.rows().isEmpty() ? "" : job.rows().get(row).getOrDefault(column, "");
  }
}
