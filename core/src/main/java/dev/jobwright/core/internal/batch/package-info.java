/** Renders and submits jobs for any scheduler that takes scripts with directives. */
@NullMarked
package dev.jobwright.core.internal.batch;

import org.jspecify.annotations.NullMarked;
