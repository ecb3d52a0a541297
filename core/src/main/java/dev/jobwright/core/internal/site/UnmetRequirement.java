package dev.jobwright.core.internal.site;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;

/**
 * One reason why a job could never start, with a remedy that names the nearest request that fits.
 */
public record UnmetRequirement(String field, String message, String remedy) {
  /** Reports it as an error. The prefix of its field is empty or ends in a dot. */
  public void report(String prefix, Report report) {
    report.error(CoreCode.SITE_LIMIT, prefix + field, message, remedy);
  }
}
