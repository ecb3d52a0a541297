package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;

/** An entry of {@link Scheduler#list()}. */
@AutoValue
public abstract class ListedJob {
  ListedJob() {}

  /** For a scheduler or a test double of your own. */
  public static ListedJob of(String name, JobStatus status) {
    return new AutoValue_ListedJob(name, status);
  }

  /** The job's name. */
  public abstract String name();

  /** Its id and state. */
  public abstract JobStatus status();
}
