package dev.jobwright.core.internal.report;

/** The codes that concern containers and debuggers. */
public enum ContainerCode implements Code {
  SHORT_IMAGE_NAME,
  LOCAL_IMAGE,
  /** An image is fetched anew for each step. */
  REPEATED_IMPORT,
  REVERSE_CONNECT
}
