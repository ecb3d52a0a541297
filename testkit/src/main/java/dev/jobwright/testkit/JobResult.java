package dev.jobwright.testkit;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.run.JobStatus;
import java.nio.file.Path;
import java.util.Optional;

/** The result of a job that a {@link JobRunner} ran. */
@AutoValue
public abstract class JobResult {
  JobResult() {}

  /** How it ended. */
  public abstract JobStatus status();

  /** Its standard output, with its errors unless they have a log of their own. */
  public abstract String stdout();

  /** Its log of standard error, if the job gives that a file of its own. */
  public abstract Optional<String> stderr();

  /** The folder in which it started. */
  public abstract Path directory();

  static JobResult of(JobStatus status, String stdout, Optional<String> stderr, Path directory) {
    return new AutoValue_JobResult(status, stdout, stderr, directory);
  }
}
