package dev.jobwright.core.internal.spi;

/**
 * How a platform counts a job's attempts and starts the next, as shell code.
 *
 * @param counting exports {@code JOBWRIGHT_ATTEMPT} for this start of the script
 * @param keepsRecord whether {@code counting} also names a file, {@code attempt_record}, that takes
 *     the number in {@code retried} to the next start
 * @param functions for a job with a checkpoint: {@code listen}, {@code start_again} and {@code
 *     end_job}, which checkpoint.sh calls
 */
public record Restarts(Kind kind, String counting, boolean keepsRecord, String functions) {
  /** What the scheduler does for a job with a checkpoint. */
  public enum Kind {
    /** It sends the signal, applies the time limit, and starts the script again. */
    WARNS_AND_RESTARTS,
    /** It starts the script again. The script keeps the time. */
    RESTARTS,
    /** Nothing: the script keeps the time, and is a loop. */
    NONE
  }
}
