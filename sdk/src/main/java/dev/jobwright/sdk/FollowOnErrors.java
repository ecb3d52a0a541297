package dev.jobwright.sdk;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.sdk.internal.yaml.FileCode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a target's objections to a partly read file from mere echoes of the reader's errors. */
final class FollowOnErrors {
  private FollowOnErrors() {}

  /**
   * Whether an objection to a partly read file would still hold once the reader's errors are
   * mended.
   */
  static boolean standsAlone(Diagnostic objection, List<Diagnostic> read) {
    List<String> lost =
        read.stream()
            .filter(Diagnostic::isError)
            .map(
                error ->
                    error.code().equals(FileCode.UNKNOWN_KEY.id()) ? meant(error) : error.field())
            .toList();
    List<String> needs =
        objection.code().equals(CoreCode.UNKNOWN_REFERENCE.id())
            ? List.of("array", "rows", "slurm.components", objection.field())
            : objection.code().equals(CoreCode.CANNOT_ENCODE.id())
                    || objection.code().equals(CoreCode.RUN_TIME_VALUE.id())
                ? List.of(objection.field())
                : List.of("resources", "gpus", objection.field());
    boolean missesWork =
        objection.field().equals("steps")
            && lost.stream().anyMatch(field -> field.matches("command|shell|script.*"));
    return objection.isError()
        && !missesWork
        && lost.stream()
            .noneMatch(
                field -> !field.isEmpty() && needs.stream().anyMatch(need -> overlap(field, need)));
  }

  /** The field that an unknown key was meant to be, if the remedy names one. */
  private static String meant(Diagnostic unknownKey) {
    Matcher near = Pattern.compile("did you mean (\\w+)\\?").matcher(unknownKey.remedy());
    String field = unknownKey.field();
    return near.matches() ? field.substring(0, field.lastIndexOf('.') + 1) + near.group(1) : field;
  }

  private static boolean overlap(String a, String b) {
    return (a + ".").replace('[', '.').startsWith((b + ".").replace('[', '.'))
        || (b + ".").replace('[', '.').startsWith((a + ".").replace('[', '.'));
  }
}
