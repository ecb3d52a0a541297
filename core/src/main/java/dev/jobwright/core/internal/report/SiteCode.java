package dev.jobwright.core.internal.report;

/** The codes that concern sites, other than {@link CoreCode#SITE_LIMIT}. */
public enum SiteCode implements Code {
  SITE_CHOICE,
  SITE_NOTICE,
  OLD_VERSION
}
