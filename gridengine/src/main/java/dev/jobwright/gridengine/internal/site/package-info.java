/** Turns a job's resources into the slots and resources that a site knows. */
@NullMarked
package dev.jobwright.gridengine.internal.site;

import org.jspecify.annotations.NullMarked;
