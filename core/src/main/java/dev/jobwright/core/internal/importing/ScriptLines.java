package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Script;
import dev.jobwright.core.internal.importing.SourceFile.Line;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A batch script's text, from which an importer takes the directives out. */
public final class ScriptLines {
  private static final int MOST_IN_DIRECTIVES = 32 << 10;

  private final String text;
  private final SourceFile file;

  private ScriptLines(String text, SourceFile file) {
    this.text = text;
    this.file = file;
  }

  /**
   * Reads the whole file.
   *
   * @param prefix what a directive begins with
   */
  public static ScriptLines read(SourceFile file, String prefix) {
    file.firstWindowsLine()
        .ifPresent(
            line ->
                file.warning(
                    ImportCode.LINE_ENDS,
                    line,
                    "the script has Windows line ends (CRLF); they are imported as LF",
                    "submit the rendered script, or convert this one with dos2unix"));
    StringBuilder text = new StringBuilder();
    int inDirectives = 0;
    boolean continued = false;
    while (file.hasNext()) {
      Line line = file.next();
      if (continued || line.text().stripLeading().startsWith(prefix)) {
        continued = line.text().stripTrailing().endsWith("\\");
        inDirectives += line.text().length();
        if (inDirectives > MOST_IN_DIRECTIVES) {
          throw file.tooLarge(
              line.number(),
              "the directives are longer than " + (MOST_IN_DIRECTIVES >> 10) + " KiB");
        }
      }
      text.append(line.text()).append(file.lastLineEnded() ? "\n" : "");
    }
    return new ScriptLines(text.toString(), file);
  }

  public String text() {
    return text;
  }

  /** The interpreter that the first line names. */
  public Optional<String> interpreter() {
    return text.lines()
        .findFirst()
        .filter(line -> line.startsWith("#!") && line.contains("/"))
        .map(line -> line.substring(2));
  }

  /** The number of the first line that is neither blank nor a comment, or one past the last. */
  public int firstCommand() {
    return 1
        + (int)
            text.lines().takeWhile(line -> line.isBlank() || line.strip().startsWith("#")).count();
  }

  /** The script for this interpreter, without the {@code #!} line and these directives. */
  public Script without(IntPredicate isDirective, String interpreter) {
    StringBuilder body = new StringBuilder();
    int number = 1;
    boolean namesInterpreter = interpreter().isPresent();
    for (int start = 0; start < text.length(); number++) {
      int end = text.indexOf('\n', start) + 1;
      int next = end == 0 ? text.length() : end;
      if (!isDirective.test(number) && !(number == 1 && namesInterpreter)) {
        body.append(text, start, next);
      }
      start = next;
    }
    file.locate("script", firstCommand());
    return Script.of(interpreter, body.toString());
  }

  /** Warns that the job will start where it is submitted, where the script started at home. */
  public void warnOfHomeDirectory(String scheduler) {
    file.warning(
        CoreCode.CONFLICT,
        firstCommand(),
        scheduler
            + " starts this script in your home directory, but the imported job starts where it is"
            + " submitted",
        "submit it from there, or set workdir, if it uses relative paths");
  }
}
