/** What follows from a job or workflow on every target. */
@NullMarked
package dev.jobwright.core.internal.model;

import org.jspecify.annotations.NullMarked;
