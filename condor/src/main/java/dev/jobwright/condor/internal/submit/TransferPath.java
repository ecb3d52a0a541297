package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A file that HTCondor transfers, and the field that names it. */
record TransferPath(String field, Word path) {
  private static final Pattern URL = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]*://.*");

  boolean isUrl() {
    return isUrl(path);
  }

  /** Whether an input arrives under its last name. */
  boolean isFlattened() {
    return isUrl() || Words.leadingText(path).startsWith("/");
  }

  /** The path that an input has in the job's scratch directory. */
  String onNode() {
    return Words.leadingText(isUrl() || !Words.isRelative(path) ? Words.lastName(path) : path);
  }

  /**
   * Without a leading {@code ./}, and without a last slash, which would mean a directory's content.
   */
  static Word normalize(Word path) {

    List<WordPart> parts = new ArrayList<>(Words.parts(path));
    replaceInText(parts, 0, "^(\\./+)++(?=.)");
    replaceInText(parts, parts.size() - 1, "(?<=[^/])/++\\z");
    return new CompositeWord(parts);
  }

  /** Whether a relative path has a {@code ..}. */
  static boolean goesUp(String path) {
    return !path.startsWith("/") && ("/" + path + "/").contains("/../");
  }

  /** The path without any {@code NAME/../}. */
  static String collapseDots(String path) {
    String shorter = path.replaceFirst("(?<=^|/)(?!\\.\\./)[^/]++/\\.\\./", "");
    return shorter.equals(path) ? path : collapseDots(shorter);
  }

  static boolean isUrl(Word path) {
    return URL.matcher(Words.leadingText(path)).matches();
  }

  private static void replaceInText(List<WordPart> parts, int index, String pattern) {
    if (parts.get(index).kind() == WordPart.Kind.TEXT) {
      parts.set(index, WordPart.text(parts.get(index).value().replaceFirst(pattern, "")));
    }
  }
}
