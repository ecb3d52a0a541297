/** Starts tasks on several nodes under a scheduler that only lists them. */
@NullMarked
package dev.jobwright.core.internal.nodes;

import org.jspecify.annotations.NullMarked;
