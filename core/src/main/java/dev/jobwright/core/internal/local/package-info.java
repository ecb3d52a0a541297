/** The shell target, and the local scheduler's plans and records. */
@NullMarked
package dev.jobwright.core.internal.local;

import org.jspecify.annotations.NullMarked;
