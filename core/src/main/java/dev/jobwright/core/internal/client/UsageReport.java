package dev.jobwright.core.internal.client;

import dev.jobwright.core.Resources;
import dev.jobwright.core.run.Usage;

/**
 * What a job has used, and what it was given.
 *
 * @param granted the memory for each node and the time limit, where known, even if the job asked
 *     for none; for an array, the most of any task
 */
public record UsageReport(Usage usage, Resources granted) {}
