package dev.jobwright.core.internal.stage;

import java.util.List;
import java.util.regex.Pattern;

/** The code that a shell gets for a {@code run} step, in every format. */
public final class RunStepCode {
  private static final Pattern BOURNE_SHELL = Pattern.compile("(.*/)?(ba|da|a|k|z)?sh");

  private RunStepCode() {}

  /** One script that runs the commands in order, until one fails. */
  public static String script(List<String> given, List<String> shell) {
    List<String> commands = given.stream().map(RunStepCode::withoutLastLineBreak).toList();
    boolean strict =
        commands.stream().anyMatch(code -> code.contains("\n"))
            && shell.stream().anyMatch(BOURNE_SHELL.asMatchPredicate());
    String code = (strict ? "set -e\n" : "") + String.join("\n[ $? = 0 ] || exit 1\n", commands);
    // A leading dash would be an option of the shell.
    return code.matches("(?s)[-+].*") ? " " + code : code;
  }

  public static String withoutLastLineBreak(String code) {
    return code.endsWith("\n") ? code.substring(0, code.length() - 1) : code;
  }
}
