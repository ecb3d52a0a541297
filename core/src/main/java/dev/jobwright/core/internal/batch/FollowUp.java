package dev.jobwright.core.internal.batch;

/**
 * Shell code that runs once a job is queued, with {@code handle} set. It tells of trouble on
 * standard error and succeeds all the same, since the job is queued.
 *
 * @param functions the definitions that the call needs
 */
public record FollowUp(String functions, String call) {}
