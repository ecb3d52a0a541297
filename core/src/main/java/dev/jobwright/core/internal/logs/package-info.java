/** Reads the logs of jobs, whole or from a position. */
@NullMarked
package dev.jobwright.core.internal.logs;

import org.jspecify.annotations.NullMarked;
