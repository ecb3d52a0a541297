/** The commands that start jobs, or ask a scheduler about them. */
@NullMarked
package dev.jobwright.cli.internal.jobs;

import org.jspecify.annotations.NullMarked;
