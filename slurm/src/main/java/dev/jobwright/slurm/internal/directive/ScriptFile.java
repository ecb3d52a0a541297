package dev.jobwright.slurm.internal.directive;

import dev.jobwright.core.Script;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.importing.SourceFile.Line;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A batch script, taken apart into the words of its directives and all the rest.
 *
 * @param components the words for each component; one list, unless the job is heterogeneous
 */
public record ScriptFile(List<List<DirectiveWord>> components, Script script) {
  /** Slurm's own limit. */
  private static final int MOST_COMPONENTS = 128;

  private static final Pattern DIRECTIVE = Pattern.compile("#SBATCH|#SLURM");
  private static final Pattern SEPARATOR = Pattern.compile("(?i)\\s*+(hetjob|packjob)(?=\\s|$)");
  private static final Pattern COMMAND = Pattern.compile("\\s*+[^#]");
  private static final Pattern LOOKALIKE = Pattern.compile("(\\s*+)([#!\\s]*+)(\\w{5,7}+):?\\s++-");

  public static ScriptFile read(SourceFile file) {
    file.firstWindowsLine()
        .ifPresent(
            line ->
                file.warning(
                    ImportCode.LINE_ENDS,
                    line,
                    "the script has Windows line ends (CRLF), which sbatch refuses; they are"
                        + " imported as LF",
                    "submit the rendered script, or convert this one with dos2unix"));
    List<List<DirectiveWord>> components = new ArrayList<>(List.of(new ArrayList<>()));
    StringBuilder body = new StringBuilder();
    Line shebang = null;
    int firstCommand = 0;
    int words = 0;
    while (file.hasNext()) {
      Line line = file.next();
      String text = line.text();
      if (firstCommand == 0 && shebang == null && text.startsWith("#!") && text.contains("/")) {
        shebang = line;
      } else if (firstCommand == 0 && isDirective(text)) {
        words += addWords(line, components, file);
        if (words > 2 * SourceFile.MOST_SETTINGS || components.size() > MOST_COMPONENTS) {
          throw DirectiveParser.tooMany(line.number(), file);
        }
      } else {
        if (firstCommand == 0 && !text.isEmpty() && COMMAND.matcher(text).lookingAt()) {
          firstCommand = line.number();
        }
        checkIgnored(line, firstCommand, file);
        body.append(text).append(file.lastLineEnded() ? "\n" : "");
      }
    }
    file.locate("script", Math.max(1, firstCommand));
    return new ScriptFile(components, Script.of(interpreter(shebang, file), body.toString()));
  }

  private static boolean isDirective(String line) {
    return line.startsWith("#S") && DIRECTIVE.matcher(line).lookingAt();
  }

  /** Adds a directive's words to the component that it belongs to, and counts them. */
  private static int addWords(Line line, List<List<DirectiveWord>> components, SourceFile file) {
    boolean old = line.text().startsWith("#SLURM");
    if (old) {
      file.warning(
          ImportCode.SYNTAX,
          line.number(),
          "sbatch reads #SLURM as a directive, but complains of it",
          "write #SBATCH");
    }
    String rest = line.text().substring((old ? "#SLURM" : "#SBATCH").length());
    Matcher separator = SEPARATOR.matcher(rest);
    if (separator.lookingAt()) {
      components.add(new ArrayList<>());
      // sbatch blanks the separator out and then finds an empty word, which ends the line.
      if (!DirectiveWord.split(rest.substring(separator.end()), line.number(), file).isEmpty()) {
        file.warning(
            CoreCode.IGNORED,
            line.number(),
            "sbatch ignores what follows " + separator.group(1) + " on its line",
            "give the options a line of their own");
      }
      return 0;
    }
    List<DirectiveWord> words = DirectiveWord.split(rest, line.number(), file);
    components.get(components.size() - 1).addAll(words);
    return words.size();
  }

  private static String interpreter(@Nullable Line shebang, SourceFile file) {
    if (shebang == null || shebang.number() > 1) {
      file.warning(
          CoreCode.MISSING_VALUE,
          1,
          "the first line names no interpreter, so sbatch refuses the script; "
              + (shebang == null ? "/bin/bash" : "that of line " + shebang.number())
              + " is taken",
          "begin the script with #!/bin/bash, or check script.interpreter");
    }
    if (shebang != null && shebang.text().contains("\r")) {
      throw file.refusal(
          ImportCode.LINE_ENDS,
          shebang.number(),
          "the script's lines end in CR alone, so sbatch sees only one",
          "convert it with mac2unix");
    }
    return shebang == null ? "/bin/bash" : shebang.text().substring(2);
  }

  /** Reports a line of the body that someone may take for a directive. */
  private static void checkIgnored(Line line, int firstCommand, SourceFile file) {
    String text = line.text();
    if (text.length() < "#PBS -".length() || !file.takesWarnings()) {
      return;
    }
    if (text.startsWith("#SBATCH")) {
      file.warning(
          CoreCode.IGNORED,
          line.number(),
          "sbatch ignores "
              + Report.quote(text)
              + ", because it follows the first command, on line "
              + firstCommand,
          "move it above that line, if it is meant for this job");
    } else if (text.startsWith("#PBS ") || text.startsWith("#BSUB ")) {
      file.warning(
          CoreCode.CONFLICT,
          line.number(),
          Report.quote(text)
              + " stays in the body, where sbatch reads it and lets it overrule the job",
          "write it as #SBATCH, or add the option ignore-pbs");
    } else if (firstCommand == 0 || firstCommand == line.number()) {
      checkLookalike(line, file);
    }
  }

  private static void checkLookalike(Line line, SourceFile file) {
    Matcher parts = LOOKALIKE.matcher(line.text());
    if (!parts.lookingAt()) {
      return;
    }
    String marks = parts.group(2);
    String word = parts.group(3);
    boolean exact = word.equals("SBATCH");
    // ##SBATCH and # SBATCH are the usual ways to disable a directive.
    boolean disabled = marks.startsWith("#") && marks.length() > 1;
    if ((exact && !disabled)
        || (marks.equals("#") && Spelling.nearest(word, List.of("SBATCH")).isPresent())) {
      file.warning(
          CoreCode.IGNORED,
          line.number(),
          "sbatch does not take " + Report.quote(line.text()) + " for a directive",
          "begin the line with exactly #SBATCH, with nothing before it");
    }
  }
}
