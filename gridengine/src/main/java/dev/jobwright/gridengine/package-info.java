/** Renders jobs for Grid Engine, and runs them there. */
@NullMarked
package dev.jobwright.gridengine;

import org.jspecify.annotations.NullMarked;
