package dev.jobwright.core.internal.util;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** How names are written for users, and which name a misspelt one meant. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 64;

  private Spelling() {}

  /** A constant's name as files spell it: {@code GPUS_PER_NODE} is {@code gpus-per-node}. */
  public static String of(String constant) {
    return constant.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The name without letter case and separators, for comparing. */
  public static String folded(String name) {
    return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
  }

  /** The candidate that is closest to the name, if one is close. */
  public static Optional<String> nearest(String name, Collection<String> candidates) {
    if (name.length() > LONGEST_COMPARED) {
      return Optional.empty();
    }
    String wanted = folded(name);
    String best = null;
    int least = Math.max(1, wanted.length() / 3) + 1;
    for (String candidate : candidates) {
      int distance = distance(wanted, folded(candidate));
      if (distance < least) {
        best = candidate;
        least = distance;
      }
    }
    return Optional.ofNullable(best)
        .or(
            () ->
                candidates.stream().filter(other -> sharesStem(wanted, folded(other))).findFirst());
  }

  private static boolean sharesStem(String a, String b) {
    return Math.min(a.length(), b.length()) >= 3 && (a.startsWith(b) || b.startsWith(a));
  }

  /** The edit distance, where swapping two adjacent characters counts as one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
