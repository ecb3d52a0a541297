package dev.jobwright.sdk;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.format.backend.BackEndFormats;
import dev.jobwright.sdk.internal.yaml.FileCode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a target's own errors from those that only follow from a field that the reader refused. */
final class FollowOnErrors {
  private FollowOnErrors() {}

  /** Whether the target's error would remain once the reader's errors are fixed. */
  static boolean isIndependent(Diagnostic fromTarget, List<Diagnostic> fromReader) {
    List<String> unread =
        fromReader.stream()
            .filter(Diagnostic::isError)
            .map(
                error ->
                    error.code().equals(FileCode.UNKNOWN_KEY.id())
                        ? intendedField(error)
                        : error.field())
            .toList();
    List<String> causes = Copies.plus(otherCauses(fromTarget.code()), fromTarget.field());
    boolean stepsUnread =
        fromTarget.field().equals("steps")
            && unread.stream().anyMatch(field -> field.matches("command|shell|script.*"));
    return fromTarget.isError()
        && !stepsUnread
        && unread.stream()
            .noneMatch(
                field ->
                    !field.isEmpty() && causes.stream().anyMatch(cause -> overlap(field, cause)));
  }

  /** The fields, beside the error's own, whose absence can cause an error with this code. */
  private static List<String> otherCauses(String code) {
    if (code.equals(CoreCode.UNKNOWN_REFERENCE.id())) {
      return Copies.plusAll(List.of("array", "rows"), BackEndFormats.referencedFields());
    }
    return code.equals(CoreCode.CANNOT_ENCODE.id()) || code.equals(CoreCode.RUN_TIME_VALUE.id())
        ? List.of()
        : List.of("resources", "gpus");
  }

  /** The field that an unknown key was meant to be, if the remedy names one. */
  private static String intendedField(Diagnostic unknownKey) {
    Matcher near = Pattern.compile("did you mean (\\w+)\\?").matcher(unknownKey.remedy());
    String field = unknownKey.field();
    return near.matches() ? field.substring(0, field.lastIndexOf('.') + 1) + near.group(1) : field;
  }

  /** Whether the fields are the same, or one contains the other. */
  private static boolean overlap(String a, String b) {
    return (a + ".").replace('[', '.').startsWith((b + ".").replace('[', '.'))
        || (b + ".").replace('[', '.').startsWith((a + ".").replace('[', '.'));
  }
}
