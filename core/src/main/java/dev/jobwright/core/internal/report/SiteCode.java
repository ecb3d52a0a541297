package dev.jobwright.core.internal.report;

/** What is reported of a site, beside {@link CoreCode#SITE_LIMIT}. */
public enum SiteCode implements Code {
  SITE_CHOICE
}
