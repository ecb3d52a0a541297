package dev.jobwright.core.internal.spi;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.StrayReferences;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.ColumnNames;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks the words of one job, resolves their references, and records what they read. */
public final class WordResolver {
  private final JobSpec job;
  private final Platform platform;
  private final Report report;
  private final Set<String> variablesRead = new LinkedHashSet<>();
  private final Set<WordPart.Kind> referencesRead = EnumSet.noneOf(WordPart.Kind.class);

  public WordResolver(JobSpec job, Platform platform, Report report) {
    this.job = job;
    this.platform = platform;
    this.report = report;
  }

  /** The environment variables that the words so far have read. */
  public Set<String> variablesRead() {
    return Collections.unmodifiableSet(variablesRead);
  }

  /** Whether a word so far has read the job's id, the array's index or the like. */
  public boolean hasRead(WordPart.Kind kind) {
    return referencesRead.contains(kind);
  }

  /** The variable that holds the job's id, a task's rank or the like. */
  public String variable(WordPart.Kind kind) {
    return kind.ownVariable().orElseGet(() -> platform.variable(kind));
  }

  /** The variable that holds this task's value in a column. */
  public static String rowVariable(String column) {
    return "JOBWRIGHT_ROW_" + ColumnNames.inAscii(column);
  }

  /** Checks a word, and turns its references to the job into what {@link Shell} can write. */
  public Word resolve(String field, Word word) {
    check(field, word);
    return word.asText().isPresent() ? word : Words.replace(word, this::resolve);
  }

  /**
   * Resolves each word of a list, whose fields are {@code field[0]}, {@code field[1]} and so on.
   */
  public List<Word> resolve(String field, List<Word> words) {
    List<Word> resolved = new ArrayList<>(words.size());
    for (Word word : words) {
      // Most words are plain text, and need no field name built for a message.
      boolean plain =
          word.asText()
              .filter(text -> Report.firstUnusable(text) < 0 && !text.contains("${"))
              .isPresent();
      resolved.add(plain ? word : resolve(field + "[" + resolved.size() + "]", word));
    }
    return resolved;
  }

  /** Reports text that no process can get, and references to what the job does not have. */
  public void check(String field, Word word) {
    for (WordPart part : Words.parts(word)) {
      report.text(field, part.fallback() == null ? part.value() : part.fallback());
      if (part.kind() == WordPart.Kind.TEXT) {
        StrayReferences.checkText(field, part.value(), report);
      } else if (Ranks.isRank(part.kind())) {
        // Where a rank can be each task's own, it has been replaced before this.
        report.error(
            CoreCode.RUN_TIME_VALUE,
            field,
            Words.of(part) + " differs between a step's tasks, and this field is read once for all",
            "read it in a command, in a wrapper of the program, or in the env, stdout or stderr of"
                + " an item of \"steps\"");
      } else if (part.kind() == WordPart.Kind.ENV && Secrets.isHeldBy(part.value(), job)) {
        report.error(
            CoreCode.CONFLICT,
            field,
            part.value() + " is a secret, and here its value could reach an argument list or a log",
            "remove the reference, and let the program read the variable itself");
      } else if (part.kind() == WordPart.Kind.JOB_SCRATCH && job.scratch().isEmpty()) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "${job.scratch} is read, but the job has no scratch folder",
            "add \"scratch: true\"");
      } else if (part.kind() == WordPart.Kind.ARRAY_INDEX && Jobs.array(job).isEmpty()) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "${array.index} is read, but the job is no array",
            "add an \"array\" or \"rows\"");
      } else if (part.kind() == WordPart.Kind.ROW && !columns().contains(part.value())) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "the job's rows have no column " + part.value(),
            columns().isEmpty() ? "add \"rows\"" : "use one of " + String.join(", ", columns()));
      }
    }
  }

  /** The columns of the job's rows. */
  public Set<String> columns() {
    return job.rows().isEmpty() ? Set.of() : job.rows().get(0).keySet();
  }

  private Word resolve(WordPart part) {
    switch (part.kind()) {
      case TEXT, SHELL -> {
        return Words.of(part);
      }
      case ENV -> {
        variablesRead.add(part.value());
        return Words.of(part);
      }
      case JOB_NAME -> {
        return Word.text(job.name());
      }
      case ROW -> {
        return Word.env(rowVariable(part.value()));
      }
      default -> {
        boolean single = part.kind() == WordPart.Kind.ARRAY_ID && Jobs.array(job).isEmpty();
        WordPart.Kind kind = single ? WordPart.Kind.JOB_ID : part.kind();
        referencesRead.add(kind);
        return Word.env(variable(kind));
      }
    }
  }
}
