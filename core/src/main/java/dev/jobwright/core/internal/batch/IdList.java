package dev.jobwright.core.internal.batch;

import java.util.List;

/** Lays out the ids of earlier jobs as one shell word, however many they are. */
public final class IdList {
  private static final int ON_ONE_LINE = 5;

  private IdList() {}

  /** Code for use inside double quotes, where the shell drops a backslash and its line break. */
  public static String join(String separator, List<String> ids) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < ids.size(); i++) {
      if (i > 0) {
        code.append(separator).append(i % ON_ONE_LINE == 0 ? "\\\n" : "");
      }
      code.append(ids.get(i));
    }
    return code.toString();
  }
}
