package dev.jobwright.core.internal.script;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** How the user's own shell code is embedded, run in an image, and signalled. */
final class ShellSteps {
  private static final Pattern MAY_CHANGE_OPTIONS =
      Pattern.compile("set \\+|\\b(source|eval)\\b|(^|\\s)\\.\\s");

  /** What a reader could not see, and lines that a scheduler could take for its directives. */
  private static final Pattern NEEDS_ESCAPES =
      Pattern.compile("[\\p{Cntrl}&&[^\\n\\t]]|[\\u2018-\\u201f\\u2033\\u2036]|\\n#[A-Z$]");

  private static final Pattern MAY_NEED_TOP_LEVEL =
      Pattern.compile("\\b(shopt|alias|trap|source|eval)\\b|(^|[\\s;&])\\.\\s");

  private static final class Fixed {
    static final Encoded WAIT_FOR_STEP =
        new Encoded(ScriptTemplates.FILES.shell("wait_for_step.sh"));
    static final ShellFunction START_SHELL =
        ShellFunction.load(ScriptTemplates.FILES, "start_shell");
  }

  private ShellSteps() {}

  /** A user's code, such that the line after it is a command of its own. */
  static String verbatim(String code) {
    String text = code.endsWith("\n") ? code.substring(0, code.length() - 1) : code;
    return text.endsWith("\\") ? text + "\n" : text;
  }

  /** Whether the code may turn off {@code set -e}, itself or in a file that it reads. */
  static boolean mayChangeOptions(String code) {
    return MAY_CHANGE_OPTIONS.matcher(code).find();
  }

  /**
   * Whether the code, or a file that it reads, may mean something else in a function. That is
   * parsed whole, so aliases and shell options come too late, and its variables are gone for an
   * EXIT trap.
   */
  static boolean mayNeedTopLevel(String code) {
    return MAY_NEED_TOP_LEVEL.matcher(code).find();
  }

  /** The function {@code wait_for_step}. */
  static Encoded waitFunction() {
    return Fixed.WAIT_FOR_STEP;
  }

  /** The function that the words of {@link #inImage} call. */
  static List<ShellFunction> imageHelpers() {
    return List.of(Fixed.START_SHELL);
  }

  /** The command that runs this code in an image, which may have no bash. */
  static List<Word> inImage(Word code) {
    Word script = Words.shell("\"$(" + Fixed.START_SHELL.name() + ")\"");
    return List.of(Word.text("sh"), Word.text("-c"), script, Word.text("sh"), code);
  }

  /** The same for a shell step, whose programs get the signal that the container gets. */
  static List<Word> inImage(String code, Optional<String> signal) {
    return inImage(argument(signal.map(name -> passingOn(name, code)).orElse(code)));
  }

  /** Code as one argument, which keeps its lines where that is safe. */
  static Word argument(String code) {
    String text = verbatim(code);
    return keepsLines(text) ? Words.shell("'" + text.replace("'", "'\\''") + "'") : Word.text(text);
  }

  static boolean keepsLines(String code) {
    return code.strip().contains("\n") && !NEEDS_ESCAPES.matcher(code).find();
  }

  /** A step's lines, with a word to ShellCheck that their code is in single quotes on purpose. */
  static List<String> withQuotedCode(List<String> lines) {
    return Copies.plusAll(List.of("# shellcheck disable=SC2016,SC1003,SC1004"), lines);
  }

  /** The command that signals a background subshell and the programs that it runs. */
  static String signalSubshell(Shell shell, String signal, String pid) {
    return ScriptTemplates.SIGNAL_SUBSHELL.code(
        Map.of("bash", shell == Shell.BASH, "signal", signal, "pid", new Encoded(pid)), shell);
  }

  private static String passingOn(String signal, String code) {
    return ScriptTemplates.IMAGE_STEP.code(
        Map.of(
            "signal",
            signal,
            "waitForStep",
            waitFunction(),
            "code",
            new Encoded(verbatim(code)),
            "signalCommand",
            new Encoded(signalSubshell(Shell.POSIX, signal, "$!"))),
        Shell.POSIX);
  }
}
