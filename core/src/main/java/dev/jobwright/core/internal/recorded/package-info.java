/**
 * Jobs that record their own start and end, and the client that reads those records. For batch
 * schedulers that forget a job as soon as it ends.
 */
@NullMarked
package dev.jobwright.core.internal.recorded;

import org.jspecify.annotations.NullMarked;
