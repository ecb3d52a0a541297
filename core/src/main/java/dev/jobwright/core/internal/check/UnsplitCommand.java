package dev.jobwright.core.internal.check;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.regex.Pattern;

/** Warns of several words of a command line that were given as one, such as {@code "ls -l"}. */
final class UnsplitCommand {
  /** They are compiled only for a command that has a blank. */
  private static final class Patterns {
    static final String INTERPRETER =
        "(?:python[\\d.]*|(?:ba|z)?sh|Rscript|perl|julia|java|node|srun|mpirun|mpiexec|torchrun)";

    /** A path may hold blanks too, so each of these asks for a further sign. */
    static final Pattern COMMAND_LINE =
        Pattern.compile(
            String.join(
                "|",
                "^[^/ ]++ [^/]*+\\z", // It would be looked for on the PATH.
                " (?:--?[A-Za-z]|\\.{0,2}/)",
                "^(?:[^ ]*/)?" + INTERPRETER + " ",
                "^[^ ]*\\.(?:py|sh|pl|jl|R|x|exe|out) "));

    static final Pattern OPTION_AND_VALUE = Pattern.compile("--[A-Za-z][-\\w]*+ \\S++");
  }

  private UnsplitCommand() {}

  static void check(String field, List<Word> command, Report report) {
    for (int i = 0; i < command.size(); i++) {
      if (i == 0 ? isCommandLine(command.get(0)) : isOptionAndValue(command, i)) {
        report.warning(
            CoreCode.UNSPLIT_COMMAND,
            field + "[" + i + "]",
            Report.quote(command.get(i))
                + (i == 0 ? " is taken for the name of one program" : " is passed as one argument"),
            "give each word an item of its own"
                + (report.isAboutFile() ? ", or write the command as one string, not a list" : ""));
      }
    }
  }

  private static boolean isCommandLine(Word program) {
    String text = program.toString();
    return text.indexOf(' ') > 0 && Patterns.COMMAND_LINE.matcher(text).find();
  }

  /** After another option, it may be that option's value. */
  private static boolean isOptionAndValue(List<Word> command, int index) {
    String start = Words.leadingText(command.get(index));
    return start.startsWith("--")
        && start.indexOf(' ') > 0
        && !Words.leadingText(command.get(index - 1)).matches("-[-\\w]++")
        && Patterns.OPTION_AND_VALUE.matcher(command.get(index).toString()).matches();
  }
}
