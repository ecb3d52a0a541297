/** A workflow's graph: its edges, their checks, and the tasks that run again. */
@NullMarked
package dev.jobwright.core.internal.workflow;

import org.jspecify.annotations.NullMarked;
