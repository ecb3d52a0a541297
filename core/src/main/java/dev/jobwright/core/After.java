package dev.jobwright.core;

import com.google.auto.value.AutoValue;

/**
 * One thing that a job of a {@link Workflow} waits for. A job with several runs if all are met, and
 * is skipped otherwise.
 *
 * <pre>{@code
 * Workflow.builder("samples")
 *     .job(align)
 *     .job(sort, After.success("align").each())
 *     .job(tidy, After.any("sort"))
 *     .build();
 * }</pre>
 */
@AutoValue
public abstract class After {
  /** How the other job has to end. More may be added. */
  public enum Outcome {
    /** It has succeeded; an array, in all its tasks. */
    SUCCESS,
    /**
     * It has failed, timed out or been cancelled, or was skipped because a job before it did. A
     * failure handler that was not needed has not failed.
     */
    FAILURE,
    /** It has ended or been skipped, and so have all jobs before it. */
    ANY
  }

  After() {}

  /** The other job's name. */
  public abstract String job();

  /** How the other job has to end. */
  public abstract Outcome on();

  /** Whether each task waits only for the other job's task of the same index. */
  public abstract boolean isEach();

  /** Waits for the job to succeed. */
  public static After success(String job) {
    return new AutoValue_After(job, Outcome.SUCCESS, false);
  }

  /**
   * Waits for the job to fail. If it succeeds, the waiting job is skipped, and the workflow can
   * still succeed.
   */
  public static After failure(String job) {
    return new AutoValue_After(job, Outcome.FAILURE, false);
  }

  /** Waits for the job to end in any way. */
  public static After any(String job) {
    return new AutoValue_After(job, Outcome.ANY, false);
  }

  /**
   * The same condition, task by task: each task waits only for the other job's task of the same
   * index. Both jobs must have the same indices, and rows in the same order.
   */
  public final After each() {
    return new AutoValue_After(job(), on(), true);
  }
}
