package dev.jobwright.condor.internal.syntax;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;

/** The names of schedds that a job's id can hold. */
public final class ScheddName {
  public static final String PATTERN = "\\w[\\w.@-]*+";

  private ScheddName() {}

  public static String require(String field, String name) {
    if (!name.matches(PATTERN)) {
      throw Require.invalid(
          field,
          Report.quote(name) + " is not the name of a schedd",
          "write it as condor_status -schedd shows it");
    }
    return name;
  }
}
