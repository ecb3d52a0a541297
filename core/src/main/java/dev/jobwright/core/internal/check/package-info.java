/** The checks that a job gets on every target. */
@NullMarked
package dev.jobwright.core.internal.check;

import org.jspecify.annotations.NullMarked;
