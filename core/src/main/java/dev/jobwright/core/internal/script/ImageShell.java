package dev.jobwright.core.internal.script;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/** Runs shell code in an image: with bash if it has one, and else with its {@code sh}. */
final class ImageShell {
  /** Not every {@code sh} has pipefail. */
  private static final String CHOOSE =
      "for sh in bash sh; do $sh -o pipefail -c : 2>/dev/null && exec $sh -eo pipefail -c --"
          + " \"$1\"; done; exec sh -ec -- \"$1\"";

  private ImageShell() {}

  /** The command that runs this code. */
  static List<Word> running(Word code) {
    return Copies.plus(Words.texts("sh", "-c", CHOOSE, "sh"), code);
  }

  /** The command that runs a shell step, whose programs get the signal that the container gets. */
  static List<Word> running(String code, Optional<String> signal) {
    return running(Word.text(signal.map(name -> passingOn(name, code)).orElse(code)));
  }

  private static String passingOn(String signal, String code) {
    return String.join(
        "\n",
        ownGroups(Shell.POSIX),
        StepLines.WAIT_FUNCTION,
        "(trap : " + signal,
        StepLines.verbatim(code),
        ") <&0 &",
        "trap 'signalled=1; " + signalGroup(Shell.POSIX, signal, "$!") + " || true' " + signal,
        "wait_for_step $!");
  }

  /** The line that gives each background step a process group, and default signal handling. */
  static String ownGroups(Shell shell) {
    return shell == Shell.BASH
        ? "set -m # Each step gets a process group, and default signal handling."
        : "[ -z \"${BASH_VERSION-}\" ] || set -m # Other shells need a terminal for it.";
  }

  /** The command that signals a background subshell and the programs that it runs. */
  static String signalGroup(Shell shell, String signal, String pid) {
    String group = "kill -s " + signal + " -- \"-" + pid + "\"";
    String children = "$(grep -ls \"^PPid:." + pid + "\\$\" /proc/[0-9]*/status | cut -d/ -f3)";
    return shell == Shell.BASH
        ? group
        : group + " 2>/dev/null || kill -s " + signal + " \"" + pid + "\" " + children;
  }
}
