/** Keeps what a run was, and resumes or cleans it. */
@NullMarked
package dev.jobwright.core.internal.resume;

import org.jspecify.annotations.NullMarked;
