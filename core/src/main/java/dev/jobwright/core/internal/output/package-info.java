/** Templates, and the files that they produce. */
@NullMarked
package dev.jobwright.core.internal.output;

import org.jspecify.annotations.NullMarked;
