/** Totals what a scheduler has measured, and suggests a request. */
@NullMarked
package dev.jobwright.core.internal.usage;

import org.jspecify.annotations.NullMarked;
