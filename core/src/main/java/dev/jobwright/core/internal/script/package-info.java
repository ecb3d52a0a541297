/** Turns set-up and steps into a shell script, for every scheduler. */
@NullMarked
package dev.jobwright.core.internal.script;

import org.jspecify.annotations.NullMarked;
