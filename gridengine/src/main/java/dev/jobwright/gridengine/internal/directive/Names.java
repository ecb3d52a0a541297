package dev.jobwright.gridengine.internal.directive;

import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.regex.Pattern;

/** What Grid Engine takes as the name of a job, a resource and the like. */
public final class Names {
  private static final Pattern RESOURCE = Pattern.compile("\\w[\\w.-]*");
  private static final Pattern WORD = Pattern.compile("[^\\s\\p{Cntrl}#,'\"]+");
  private static final Pattern REFUSED_JOB = Pattern.compile("(?i)\\d.*|none|all|template");

  private Names() {}

  /** The nearest name that Grid Engine takes for a job. */
  public static String job(String name) {
    String stem = TextFile.stem(name);
    return REFUSED_JOB.matcher(stem).matches() ? TextFile.stem("_" + stem) : stem;
  }

  /** Returns the name of a resource, or throws. */
  public static String resource(String field, String name) {
    if (!RESOURCE.matcher(name).matches()) {
      throw Require.invalid(
          field,
          Report.quote(name) + " is not the name of a resource",
          "give the name alone, as qconf -sc lists it");
    }
    return name;
  }

  /** Whether a directive can hold the text as one item of a list. */
  public static boolean isWord(String text) {
    return WORD.matcher(text).matches();
  }

  /** Returns such a text, or throws. */
  public static String word(String field, String text) {
    if (!isWord(text)) {
      throw Require.invalid(
          field,
          Report.quote(text) + " is not one word to Grid Engine",
          "write it without blanks, quotes, commas and #");
    }
    return text;
  }
}
