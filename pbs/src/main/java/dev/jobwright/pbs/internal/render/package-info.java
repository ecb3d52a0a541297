/** Turns a job into a request and a script for PBS. */
@NullMarked
package dev.jobwright.pbs.internal.render;

import org.jspecify.annotations.NullMarked;
