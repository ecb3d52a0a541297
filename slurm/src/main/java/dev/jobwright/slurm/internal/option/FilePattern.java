package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The encoder for log paths, which Slurm reads as patterns. */
public final class FilePattern {
  private FilePattern() {}

  /**
   * Slurm puts {@code --chdir} in front of a relative log, and then reads both as one pattern. So a
   * directory with {@code %} or a backslash is escaped and written into the log's path. If it is
   * also relative, {@code --chdir} is left out, and the script changes to it.
   */
  public static void addDirectoryAndLogs(JobSpec job, OptionList options) {
    Optional<String> directory = Jobs.fixedWorkdir(job);
    Optional<String> awkward =
        directory
            .filter(path -> path.contains("%") || path.contains("\\"))
            .filter(path -> job.script().isEmpty() || path.startsWith("/"))
            .filter(path -> Jobs.logs(job).stream().anyMatch(Words::isRelative));
    Optional<Word> stdout = job.stdout();
    if (awkward.isEmpty() || awkward.get().startsWith("/")) {
      options.addIfPresent("chdir", directory, "workdir");
    } else if (stdout.isEmpty()) {
      stdout =
          Optional.of(
              Word.parse(
                  Jobs.array(job).isPresent()
                      ? "slurm-${array.id}_${array.index}.out"
                      : "slurm-${job.id}.out"));
    }
    UnaryOperator<Word> placed =
        log ->
            awkward.isPresent() && Words.isRelative(log)
                ? Word.text(awkward.get() + "/").append(log)
                : log;
    options.addIfPresent(
        "output",
        stdout.map(log -> of("stdout", placed.apply(log), job, options.report())),
        "stdout");
    options.addIfPresent(
        "error",
        job.stderr().map(log -> of("stderr", placed.apply(log), job, options.report())),
        "stderr");
  }

  /** The value of {@code --output} or {@code --error} that names this file. */
  private static String of(String field, Word log, JobSpec job, Report report) {
    // %x is kept where it is safe, so that "sbatch --job-name" renames the log too.
    Word path = TextFile.stem(job.name()).equals(job.name()) ? log : Words.named(log, job.name());
    StringBuilder pattern = new StringBuilder();
    for (WordPart part : Words.parts(path)) {
      if (part.kind() == WordPart.Kind.TEXT && part.value().indexOf('\\') >= 0) {
        return withBackslashes(field, Words.named(path, job.name()), report);
      }
      switch (part.kind()) {
        case TEXT -> pattern.append(part.value().replace("%", "%%"));
        case JOB_NAME -> pattern.append("%x");
        case JOB_ID -> pattern.append("%j");
        case ARRAY_ID -> pattern.append("%A");
        case ARRAY_INDEX -> pattern.append("%a");
        case NODE_NAME -> pattern.append("%N");
        case ENV -> appendVariable(field, part, pattern, report);
        default -> refuseRunTimeValue(field, part, report);
      }
    }
    String text = pattern.toString();
    // Slurm takes a number for a task's id, and "none" for no log; both discard the output.
    return text.equalsIgnoreCase("none") || isNumber(text) ? "./" + text : text;
  }

  private static void appendVariable(
      String field, WordPart variable, StringBuilder pattern, Report report) {
    if (variable.value().equals("USER") && variable.fallback() == null) {
      pattern.append("%u");
    } else {
      refuseRunTimeValue(field, variable, report);
    }
  }

  private static void refuseRunTimeValue(String field, WordPart part, Report report) {
    report.error(
        CoreCode.RUN_TIME_VALUE,
        field,
        "Slurm opens the log before " + Words.of(part) + " has a value",
        "write the path out, use ${job.id}, ${array.index}, ${USER} or ${params.NAME}, or redirect"
            + " a step's "
            + field);
  }

  private static boolean isNumber(String text) {
    String digits = text.stripLeading();
    int start = digits.startsWith("+") || digits.startsWith("-") ? 1 : 0;
    return digits.length() > start
        && Character.isDigit(digits.charAt(start))
        && digits.chars().skip(start).allMatch(c -> c >= '0' && c <= '9');
  }

  /** A backslash turns every pattern off. */
  private static String withBackslashes(String field, Word path, Report report) {
    Optional<String> text = path.asText();
    if (text.isEmpty()) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "Slurm fills in no run-time value where the log's path holds a backslash",
          "remove the backslash");
    }
    return text.orElse("").replace("\\", "\\\\");
  }
}
