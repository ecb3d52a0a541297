package dev.jobwright.testkit;

import dev.jobwright.core.run.JobState;
import java.nio.charset.StandardCharsets;
import java.util.OptionalInt;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;

/** Assertions on a {@link JobResult}. A failure shows the job's output. */
public final class JobResultAssert extends AbstractAssert<JobResultAssert, JobResult> {
  JobResultAssert(JobResult result) {
    super(result, JobResultAssert.class);
  }

  /** The job ended with exit code 0. */
  public JobResultAssert succeeded() {
    return expect(actual.status().succeeded(), "succeed");
  }

  /** The job failed with this exit code. */
  public JobResultAssert failedWith(int exitCode) {
    return expect(
        !actual.status().succeeded() && actual.status().exitCode().equals(OptionalInt.of(exitCode)),
        "fail with exit code " + exitCode);
  }

  /** The job ended in this state. */
  public JobResultAssert endedAs(JobState state) {
    return expect(actual.status().state() == state, "end as " + state);
  }

  /** Continues with assertions on its standard output. */
  public AbstractStringAssert<?> stdout() {
    return Assertions.assertThat(actual.stdout());
  }

  /** Continues with assertions on its log of standard error, which the job must have. */
  public AbstractStringAssert<?> stderr() {
    return Assertions.assertThat(
        actual
            .stderr()
            .orElseThrow(
                () ->
                    failure(
                        "The job's errors are in its stdout. Assert on that, or give the job a"
                            + " stderr of its own.")));
  }

  /**
   * Continues with assertions on the text of a file that the job left, counted from where it
   * started.
   */
  public AbstractStringAssert<?> file(String path) {
    return Assertions.assertThat(actual.directory().resolve(path))
        .isRegularFile()
        .content(StandardCharsets.UTF_8);
  }

  private JobResultAssert expect(boolean holds, String what) {
    if (!holds) {
      throw failure(
          "Expected the job to %s, but: %s. Its output:%n%s%s",
          what, actual.status().summary(), actual.stdout(), actual.stderr().orElse(""));
    }
    return this;
  }
}
