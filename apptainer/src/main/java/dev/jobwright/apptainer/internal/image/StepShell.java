package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.internal.stage.RunStepCode;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lays out the code of a {@code run} step. Commands of one line stay readable, as lines under
 * {@code set -e}; other code goes to a shell as one quoted word.
 */
final class StepShell {
  private static final List<String> DEFAULT_SHELL = List.of("/bin/sh", "-c");

  private static final String EXPANSION =
      "\\$(?:[A-Za-z_]\\w*+|[1-9@*?]|\\{[A-Za-z_1-9][\\w ./:=,+@%*?#-]*+}"
          + "|\\((?:[^\"'`()\\\\#<;&]++|\"[^\"`\\\\()]*+\"|'[^']*+')*+\\))";

  private static final String WORD =
      ("(?:[\\w./:=,+@%*?~^\\[\\]-]++|\\{}|\\\\[!-~]|'[^']*+'|EXPANSION"
              + "|\"(?:[^\"$`\\\\]++|\\\\.|EXPANSION)*+\")++")
          .replace("EXPANSION", EXPANSION);

  /** What lies between blanks. It has no comment, here-document or quote that stays open. */
  private static final Pattern PIECE = Pattern.compile("(?:" + WORD + "|<(?!<)|[>&|;(){}!])++");

  private static final Pattern QUOTED = Pattern.compile("(?=[\\\\'\"$])" + WORD);

  /** Where {@code set -e} stops too early, or not at all. */
  private static final Pattern COMPOUND =
      Pattern.compile("[;(){}!]|(?<![<>])&|(?:^|[ |])(?:eval|source|\\.|command|builtin) ");

  private static final Pattern SETS_OPTIONS =
      Pattern.compile("(?<![\\w./-])(?:set +[-+][a-z]|(?:trap|alias|return|shopt)\\b)");

  private static final int LONGEST_LINE = 2000;

  private StepShell() {}

  /** The commands as lines of a subshell under {@code set -e}, if they mean the same there. */
  static Optional<List<String>> inline(List<String> commands) {
    List<String> lines = new ArrayList<>();
    for (String command : commands) {
      Optional<List<String>> pieces = pieces(RunStepCode.withoutLastLineBreak(command));
      if (pieces.isEmpty()) {
        return Optional.empty();
      }
      String code = DefinitionSyntax.command(pieces.get());
      String bare =
          QUOTED.matcher(String.join(" ", pieces.get())).replaceAll("_").replace("{}", "_");
      boolean setsOptions = SETS_OPTIONS.matcher(bare).find();
      if (bare.matches(".*[;&|<>]") || (setsOptions && commands.size() > 1) || !isBalanced(bare)) {
        return Optional.empty();
      }
      // The last line's status is the subshell's, so && does no harm there.
      boolean last = lines.size() == commands.size() - 1;
      if (!setsOptions && !COMPOUND.matcher(last ? bare.replace("&&", " ") : bare).find()) {
        lines.add(code);
      } else if (commands.size() == 1) {
        lines.addAll(List.of("set +e", code));
      } else {
        boolean isList =
            bare.replace("&&", "").replaceAll("\\{[^{}]*}", "").matches(".*(;|(?<![<>])&).*");
        lines.add((isList ? "{ " + code + "; }" : code) + " || exit");
      }
    }
    return Optional.of(lines);
  }

  /** The words that start a shell with the commands, as a Dockerfile's {@code RUN} does. */
  static List<String> inShell(List<String> commands, Optional<List<String>> shell) {
    List<String> program = shell.orElse(DEFAULT_SHELL);
    Optional<List<String>> lines = shell.isEmpty() ? inline(commands) : Optional.empty();
    if (lines.isEmpty()) {
      return Copies.plus(program, RunStepCode.script(commands, program));
    }
    String last = lines.get().get(lines.get().size() - 1);
    return Copies.plus(
        program,
        commands.size() == 1 ? last : "set -e\n        " + String.join("\n        ", lines.get()));
  }

  private static Optional<List<String>> pieces(String code) {
    if (code.length() > LONGEST_LINE
        || !code.matches(" *+[!-~&&[^%+-]][ -~]*")
        || code.contains("{{")) {
      return Optional.empty();
    }
    List<String> pieces = new ArrayList<>();
    Matcher piece = PIECE.matcher(code);
    for (int at = 0; at < code.length(); ) {
      if (code.charAt(at) == ' ') {
        at++;
      } else if (piece.region(at, code.length()).lookingAt()) {
        pieces.add(piece.group());
        at = piece.end();
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(pieces);
  }

  /** An unmatched parenthesis would end the subshell. */
  private static boolean isBalanced(String bare) {
    int depth = 0;
    for (int i = 0; i < bare.length() && depth >= 0; i++) {
      depth += bare.charAt(i) == '(' ? 1 : bare.charAt(i) == ')' ? -1 : 0;
    }
    return depth == 0;
  }
}
