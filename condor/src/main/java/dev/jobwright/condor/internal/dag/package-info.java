/** Turns a workflow into a DAG. */
@NullMarked
package dev.jobwright.condor.internal.dag;

import org.jspecify.annotations.NullMarked;
