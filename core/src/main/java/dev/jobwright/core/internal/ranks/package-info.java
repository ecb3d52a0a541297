/** Gives each task its own ranks, and reports where a step would read another task's. */
@NullMarked
package dev.jobwright.core.internal.ranks;

import org.jspecify.annotations.NullMarked;
