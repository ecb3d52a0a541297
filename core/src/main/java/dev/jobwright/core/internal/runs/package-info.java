/** Queues a run's jobs exactly once, and keeps its record under {@code .jobwright/}. */
@NullMarked
package dev.jobwright.core.internal.runs;

import org.jspecify.annotations.NullMarked;
