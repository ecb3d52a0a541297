package dev.jobwright.core.internal.site;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;

/** One reason why a job could never start, with the nearest thing that would fit. */
public record UnmetRequirement(String field, String message, String remedy) {
  /** The prefix is empty or ends in a dot. */
  public void report(String prefix, Report report) {
    report.error(CoreCode.SITE_LIMIT, prefix + field, message, remedy);
  }
}
