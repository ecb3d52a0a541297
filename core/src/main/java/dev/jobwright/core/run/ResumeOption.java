package dev.jobwright.core.run;

/** How {@link Scheduler#resume} changes the jobs that it queues again. More may be added. */
public enum ResumeOption {
  /** Doubles a job's memory or time limit, whichever ran out, up to the site's limits. */
  GROW,
  /**
   * Also runs again what is {@linkplain JobState#LOST lost}, though it may have succeeded. Without
   * this, such a run is refused.
   */
  INCLUDE_LOST
}
