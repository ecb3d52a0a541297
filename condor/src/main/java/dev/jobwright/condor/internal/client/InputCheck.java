package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.submit.InputFiles;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls {@code check_inputs.sh}, and reads what it says. */
final class InputCheck {
  private static final Pattern FINDING =
      Pattern.compile("input (error|warning): (\\S+): (.+); (.+)");

  private InputCheck() {}

  /**
   * A line of shell code that looks at the inputs of one job; empty if it has none.
   *
   * @param mustExist false if the inputs may yet be made
   */
  static String call(InputFiles inputs, String fieldPrefix, boolean mustExist) {
    if (inputs.fieldsByPath().isEmpty()) {
      return "";
    }
    List<String> call = new ArrayList<>();
    call.addAll(
        List.of(
            "check_inputs",
            inputs.alwaysMoved() ? "error" : "warning",
            String.valueOf(mustExist),
            inputs.directory()));
    inputs.fieldsByPath().forEach((path, field) -> call.addAll(List.of(fieldPrefix + field, path)));
    return Shell.BASH.words(Words.texts(call)) + "\n";
  }

  /** Shell code that makes these calls, and runs the command unless they find an error. */
  static String before(String calls, String command) {
    return calls.isEmpty()
        ? command
        : String.join(
            "\n",
            ClientTemplates.FILES.shell("check_inputs.sh"),
            "input_error=",
            calls + "[[ ! $input_error ]] && { " + command + "; }");
  }

  static boolean hasRefused(String errors) {
    return errors.lines().anyMatch(line -> line.startsWith("input error: "));
  }

  /** Reports the line, if it is a finding. */
  static void report(String line, Report report) {
    Matcher finding = FINDING.matcher(line);
    if (!finding.matches()) {
      return;
    }
    if (finding.group(1).equals("error")) {
      report.error(RunCode.MISSING_FILE, finding.group(2), finding.group(3), finding.group(4));
    } else {
      report.warning(
          RunCode.MISSING_FILE,
          finding.group(2),
          finding.group(3) + ", so the job fails on a node with another file system",
          finding.group(4));
    }
  }
}
