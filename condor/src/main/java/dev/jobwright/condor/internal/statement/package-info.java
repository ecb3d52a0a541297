/** The statements of a submit file: typed commands, native ones and {@code queue}. */
@NullMarked
package dev.jobwright.condor.internal.statement;

import org.jspecify.annotations.NullMarked;
