/** Reads and writes the {@code #PBS} lines of a script. */
@NullMarked
package dev.jobwright.pbs.internal.directive;

import org.jspecify.annotations.NullMarked;
