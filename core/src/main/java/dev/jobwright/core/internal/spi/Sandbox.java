package dev.jobwright.core.internal.spi;

/**
 * A private folder on the node in which the scheduler starts a job, and to and from which it moves
 * the job's files. The script has exported it as {@code JOBWRIGHT_SCRATCH}.
 *
 * @param savedOnFailure the folder within it whose content comes back if the job fails
 */
public record Sandbox(String savedOnFailure) {}
