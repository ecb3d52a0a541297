package dev.jobwright.core.internal.site;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;

/** Passes a site's notice on to the user. */
public final class SiteNotice {
  private SiteNotice() {}

  public static void add(Site site, Report report) {
    site.notice()
        .ifPresent(
            text ->
                report.note(
                    SiteCode.SITE_NOTICE,
                    "site",
                    text,
                    "to go without this note, write \"notice: null\" in a site file that extends"
                        + " this one"));
  }
}
