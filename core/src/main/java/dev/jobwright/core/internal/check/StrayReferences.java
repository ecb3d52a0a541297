package dev.jobwright.core.internal.check;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Warns of a reference such as {@code ${array.index}} in a place where nothing fills it in. */
public final class StrayReferences {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?<!\\\\)\\$\\{((job|array|node|task|params|project)\\.[\\w.-]{1,64}"
              // A column may be named by its heading.
              + "|row\\.[^{}\\n]{1,64})}");

  private StrayReferences() {}

  /**
   * In Java, such text usually comes from concatenating a {@link Word} with a string. In a job file
   * it was escaped on purpose, so there is no warning.
   */
  public static void checkText(String field, String text, Report report) {
    if (!report.isAboutFile()) {
      find(text)
          .ifPresent(
              reference ->
                  report.warning(
                      CoreCode.STAYS_TEXT,
                      field,
                      reference + " stays text, because a String is never expanded",
                      "pass Word.parse(...), or join words with Word.append"));
    }
  }

  /** Bash fails on such a reference, and only after the job has waited in the queue. */
  public static void checkShellCode(String field, String code, Report report) {
    find(code)
        .ifPresent(
            reference ->
                report.warning(
                    CoreCode.STAYS_TEXT,
                    field,
                    reference + " is not filled into shell code, and bash cannot expand it",
                    reference.matches(".*[rR]ank}")
                        ? "set a variable to it in the step's env, and read that"
                        : "set a variable to it in the job's or step's env, and read that"));
  }

  private static Optional<String> find(String text) {
    if (!text.contains("${")) {
      return Optional.empty();
    }
    Matcher reference = REFERENCE.matcher(text);
    return reference.find() ? Optional.of(reference.group()) : Optional.empty();
  }
}
