/** Brings back the outputs of the last attempt of each task. */
@NullMarked
package dev.jobwright.core.internal.fetch;

import org.jspecify.annotations.NullMarked;
