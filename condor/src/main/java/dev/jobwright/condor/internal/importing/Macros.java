package dev.jobwright.condor.internal.importing;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands the macros whose values a submit file fixes. One that differs from job to job becomes a
 * mark, a NUL and a letter, which passes through the syntax of lists and arguments like text.
 */
final class Macros {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\(([\\w.]++)\\)");
  private static final Pattern UNEXPANDED = Pattern.compile("\\$\\w*+\\(");
  private static final Pattern SPLITS = Pattern.compile("[\\s,;]");
  private static final int MOST_EXPANSIONS = 100;
  private static final char FIRST_MARK = '\u0100';

  private final Map<String, String> values = new HashMap<>();
  private final List<Word> marked = new ArrayList<>();
  private final Set<Character> splitting = new HashSet<>();
  private boolean processIsJobId;

  /**
   * Starts with the predefined macros, and with these statements, each the only one of its name.
   */
  Macros(Collection<Statement> fixed) {
    fixed.forEach(statement -> values.put(statement.macro(), statement.value()));
    define(Word.text("$"), "dollar");
    define(Word.arrayId(), "cluster", "clusterid");
  }

  /** For a job that is an array from zero. */
  void defineIndex() {
    define(Word.arrayIndex(), "process", "procid");
  }

  /** For a job with a native queue statement, which has no index but an id. */
  void defineJobId() {
    define(Word.jobId(), "jobid");
    processIsJobId = true;
  }

  void defineColumn(String variable, String column, List<Map<String, String>> rows) {
    define(Word.row(column), Statement.macro(variable));
    if (rows.stream().map(row -> row.getOrDefault(variable, "")).anyMatch(SPLITS.asPredicate())) {
      splitting.add((char) (FIRST_MARK + marked.size() - 1));
    }
  }

  /** The expanded value, with marks. Empty if the value is empty, or not known until submission. */
  Optional<String> expand(String value) {
    String text = value;
    for (int i = 0; i < MOST_EXPANSIONS && text.length() <= SourceFile.LONGEST_TYPED; i++) {
      if (processIsJobId) {
        text = text.replaceAll("(?i)\\$\\(cluster(id)?\\)\\.\\$\\(proc(ess|id)\\)", "\\$(jobid)");
      }
      Matcher reference = REFERENCE.matcher(text);
      if (text.contains("$$") || text.contains("\n")) {
        break;
      }
      if (!reference.find()) {
        boolean whole = !text.isEmpty() && !text.startsWith(" ") && !text.endsWith(" ");
        return Optional.of(text).filter(done -> whole && !UNEXPANDED.matcher(done).find());
      }
      String replacement = values.get(Statement.macro(reference.group(1)));
      if (replacement == null) {
        break;
      }
      text = text.substring(0, reference.start()) + replacement + text.substring(reference.end());
    }
    return Optional.empty();
  }

  /** Whether this character, after a NUL, marks a value that may hold a blank or a separator. */
  boolean splits(char mark) {
    return splitting.contains(mark);
  }

  /** Whether expanded text stays in one piece in a list. */
  boolean staysWhole(String expanded) {
    for (int at = expanded.indexOf(0); at >= 0; at = expanded.indexOf(0, at + 1)) {
      if (splits(expanded.charAt(at + 1))) {
        return false;
      }
    }
    return true;
  }

  /** Expanded text, or a piece of it, as a word. */
  Word word(String expanded) {
    List<WordPart> parts = new ArrayList<>();
    int from = 0;
    for (int at = expanded.indexOf(0); at >= 0; at = expanded.indexOf(0, from)) {
      parts.add(WordPart.text(expanded.substring(from, at)));
      parts.addAll(Words.parts(marked.get(expanded.charAt(at + 1) - FIRST_MARK)));
      from = at + 2;
    }
    parts.add(WordPart.text(expanded.substring(from)));
    return new CompositeWord(parts);
  }

  private void define(Word meaning, String... names) {
    for (String name : names) {
      values.put(name, "\0" + (char) (FIRST_MARK + marked.size()));
    }
    marked.add(meaning);
  }
}
