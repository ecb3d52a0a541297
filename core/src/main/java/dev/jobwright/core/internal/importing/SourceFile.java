package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.check.Lookalike;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import java.io.File;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A scheduler's file while it is imported: its lines, and what is found in them. */
public final class SourceFile {
  /** The most characters in a file. */
  public static final int LARGEST = 4 << 20;

  /** The most options or commands in a file. */
  public static final int MOST_SETTINGS = 1_000;

  /** Longer values are kept as native settings, and are not parsed. */
  public static final int LONGEST_TYPED = 4_096;

  private static final int MOST_FINDINGS = 100;

  /** What templates leave for their users to fill in. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "<[A-Za-z][\\w .@/-]{0,60}>|\\{\\{[^{}]{1,60}}}|(?<![$\\w])\\{[A-Za-z_]\\w{0,60}}"
              + "|^\\[[A-Za-z][\\w .-]{0,60}]$|@[A-Z_]{2,60}@|\\b__[A-Z][A-Z_]{0,60}__\\b"
              + "|(?i:(?<![a-z])(?:your[-_.]?(?:account|project|e?mail|user|name|group|partition"
              + "|netid|alloc)|change_?me|replace_?me|x{4,}(?![a-z]))|/path/to/|@example\\.)");

  /** A line, without its line break. */
  public record Line(int number, String text) {}

  private final String name;
  private final String text;
  private final int firstWindowsLine;
  private final Map<String, Integer> fieldLines = new HashMap<>();
  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private int offset;
  private int lineNumber;

  /** Throws {@link RefusedException} if the file is too large, or is not text. */
  public SourceFile(String name, String given) {
    this.name = name;
    if (given.length() > LARGEST) {
      throw tooLarge(0, "the file is larger than " + (LARGEST >> 20) + " MiB");
    }
    if (given.indexOf(0) >= 0) {
      throw refusal(
          ImportCode.SYNTAX,
          lineAt(given, given.indexOf(0)),
          "this line holds a NUL, so the file is not text",
          "name a batch script or a submit file");
    }
    if (given.indexOf('\n') < 0 && given.stripTrailing().indexOf('\r') >= 0) {
      throw refusal(
          ImportCode.LINE_ENDS,
          1,
          "the file's lines end in CR alone, so a scheduler sees only one",
          "convert it with mac2unix");
    }
    int windows = given.indexOf("\r\n");
    this.firstWindowsLine = windows < 0 ? 0 : lineAt(given, windows);
    String unix = windows < 0 ? given : given.replaceAll("(?<!\r)\r++\n", "\n");
    this.text = unix.startsWith("\uFEFF") ? unix.substring(1) : unix;
  }

  /** The file's name without its directory; never blank. */
  public String baseName() {
    String base =
        name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1);
    return base.isBlank() ? "job" : base;
  }

  /** The first line that ended in CR LF. All lines are handed out without the CR. */
  public OptionalInt firstWindowsLine() {
    return firstWindowsLine == 0 ? OptionalInt.empty() : OptionalInt.of(firstWindowsLine);
  }

  public boolean hasNext() {
    return offset < text.length();
  }

  /** Lines are made one at a time, since a file may have millions. */
  public Line next() {
    int end = text.indexOf('\n', offset);
    String line = text.substring(offset, end < 0 ? text.length() : end);
    offset = end < 0 ? text.length() : end + 1;
    return new Line(++lineNumber, line);
  }

  /** Whether the line that {@link #next} last returned ended in a line break. */
  public boolean lastLineEnded() {
    return offset > 0 && text.charAt(offset - 1) == '\n';
  }

  /** Records the line from which a field of the job came. */
  public void locate(String field, int line) {
    fieldLines.put(field, line);
  }

  public void error(Code code, int line, String message, String remedy) {
    // A pasted character looks right, so the scheduler's own rule would not explain the error.
    Optional<Lookalike> pasted =
        code == ImportCode.SYNTAX && line > 0
            ? text.lines().skip(line - 1L).findFirst().flatMap(Lookalike::anywhereIn)
            : Optional.empty();
    add(
        Severity.ERROR,
        code,
        line,
        message,
        pasted.map(one -> one.remedy(one.name()) + "; or else " + remedy).orElse(remedy));
  }

  /** Reports at this line why a builder refused a value from it. */
  public void refuse(int line, RefusedException refused) {
    refused.errors().forEach(one -> error(ImportCode.SYNTAX, line, one.message(), one.remedy()));
  }

  public void warning(Code code, int line, String message, String remedy) {
    add(Severity.WARNING, code, line, message, remedy);
  }

  public void note(Code code, int line, String message, String remedy) {
    add(Severity.NOTE, code, line, message, remedy);
  }

  /**
   * Warns if the value of a setting looks as if it was never filled in, and returns true if so.
   * Also warns of a pasted character in it.
   */
  public boolean checkPlaceholder(int line, String setting, String value) {
    Lookalike.inWord(value, /* quoted= */ false)
        .ifPresent(one -> warning(CoreCode.LOOKALIKE, line, one.message(), one.remedy("it")));
    Matcher placeholder = PLACEHOLDER.matcher(value);
    if (value.length() > LONGEST_TYPED || !placeholder.find()) {
      return false;
    }
    warning(
        ImportCode.PLACEHOLDER,
        line,
        Report.quote(placeholder.group()) + " in " + setting + " looks like a placeholder",
        "put the real value in its place");
    return true;
  }

  /** The exception for an error that stops the import. It also holds all earlier diagnostics. */
  public RefusedException refusal(Code code, int line, String message, String remedy) {
    found.add(finding(Severity.ERROR, code, line, message, remedy));
    return new RefusedException(byLine(found));
  }

  public RefusedException tooLarge(int line, String message) {
    return refusal(ImportCode.TOO_LARGE, line, message, "split it, or build the job in Java");
  }

  /** Throws if an error has been found. */
  public void stopOnErrors() {
    if (found.stream().anyMatch(Diagnostic::isError)) {
      throw new RefusedException(byLine(found));
    }
  }

  /** The job with the line of each field attached, for later diagnostics. */
  public JobSpec located(JobSpec job) {
    return job.toBuilder().with(new Origin(name, List.of(), fieldLines, List.of())).build();
  }

  /**
   * The result. Throws {@link RefusedException} if there is an error.
   *
   * @param rendering what the job's own scheduler reports about it; its notes are about submitting,
   *     not about the file, and are left out
   */
  public Imported finish(JobSpec job, List<Diagnostic> rendering) {
    rendering.stream().filter(finding -> finding.severity() != Severity.NOTE).forEach(found::add);
    stopOnErrors();
    return new ImportedJob(job, byLine(found));
  }

  private void add(Severity severity, Code code, int line, String message, String remedy) {
    if (found.size() < MOST_FINDINGS) {
      found.add(finding(severity, code, line, message, remedy));
    } else if (severity == Severity.ERROR) {
      throw refusal(code, line, message, remedy);
    } else if (found.size() == MOST_FINDINGS) {
      found.add(
          finding(
              Severity.NOTE,
              ImportCode.TOO_LARGE,
              line,
              "further warnings are left out",
              "mend these, and import the file again"));
    }
  }

  /** Whether another warning would be reported; if not, there is no need to look for one. */
  public boolean takesWarnings() {
    return found.size() <= MOST_FINDINGS;
  }

  private Diagnostic finding(
      Severity severity, Code code, int line, String message, String remedy) {
    return Finding.of(severity, code, "", message, remedy)
        .at(name, line > 0 ? OptionalInt.of(line) : OptionalInt.empty());
  }

  private static List<Diagnostic> byLine(Collection<Diagnostic> findings) {
    return findings.stream()
        .sorted(Comparator.comparingInt(finding -> finding.line().orElse(0)))
        .toList();
  }

  private static int lineAt(String text, int index) {
    return (int) text.chars().limit(index).filter(c -> c == '\n').count() + 1;
  }
}
