package dev.jobwright.core.internal.spi;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.StrayReferences;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The state of one rendering of one job. Every word of the user's passes through it. */
public final class RenderContext {
  /** Bash keeps these for itself: an assignment fails, or does not reach the program as given. */
  private static final Set<String> SHELL_VARIABLES =
      Set.of(
          "_",
          "BASHOPTS",
          "BASHPID",
          "BASH_ALIASES",
          "BASH_ARGC",
          "BASH_ARGV",
          "BASH_CMDS",
          "BASH_COMMAND",
          "BASH_LINENO",
          "BASH_SOURCE",
          "BASH_SUBSHELL",
          "BASH_VERSINFO",
          "DIRSTACK",
          "EPOCHREALTIME",
          "EPOCHSECONDS",
          "EUID",
          "FUNCNAME",
          "GROUPS",
          "HISTCMD",
          "LINENO",
          "OPTIND",
          "PIPESTATUS",
          "PPID",
          "RANDOM",
          "SECONDS",
          "SHELLOPTS",
          "SHLVL",
          "SRANDOM",
          "UID");

  private final JobSpec job;
  private final Site site;
  private final Platform platform;
  private final Report report;
  private final Set<String> variablesRead = new LinkedHashSet<>();
  private final Set<WordPart.Kind> referencesRead = EnumSet.noneOf(WordPart.Kind.class);

  public RenderContext(JobSpec job, Site site, Platform platform, Report report) {
    this.job = job;
    this.site = site;
    this.platform = platform;
    this.report = report;
  }

  public JobSpec job() {
    return job;
  }

  public Site site() {
    return site;
  }

  public Platform platform() {
    return platform;
  }

  public Report report() {
    return report;
  }

  public Shell shell() {
    return platform.shell();
  }

  /** The environment variables that the words so far have read. */
  public Set<String> variablesRead() {
    return Collections.unmodifiableSet(variablesRead);
  }

  /** Whether a word so far has read the job's id, the array's index or the like. */
  public boolean hasRead(WordPart.Kind kind) {
    return referencesRead.contains(kind);
  }

  /** The variable that holds this task's value in a column. */
  public static String rowVariable(String column) {
    return "JOBWRIGHT_ROW_" + column;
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
      // Most words are plain text, and need no field spelt out for a message.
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

  /** One {@code export} line for each variable, in order. */
  public List<String> exports(String field, Map<String, Word> env) {
    List<String> lines = new ArrayList<>(env.size());
    env.forEach(
        (name, value) -> {
          String path = field + "." + name;
          if (SHELL_VARIABLES.contains(name)) {
            report.error(
                CoreCode.CANNOT_ENCODE,
                path,
                "bash keeps " + name + " for itself",
                "use another name");
          }
          lines.add("export " + name + "=" + shell().word(resolve(path, value)));
        });
    return lines;
  }

  /** The line that enters a directory. One that is named after the job's id is made first. */
  public String changeDirectory(String field, Word directory) {
    String path = shell().path(resolve(field, directory));
    return Words.contains(directory, WordPart.Kind.JOB_ID)
            || Words.contains(directory, WordPart.Kind.ARRAY_ID)
        ? "mkdir -p -- " + path + "\ncd -- " + path
        : (Words.leadingText(directory).isEmpty() ? "cd -- " : "cd ") + path;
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
        return Word.env(platform.variable(kind));
      }
    }
  }
}
