/** The Jackson module: see {@link dev.jobwright.jackson.JobwrightModule}. */
@NullMarked
package dev.jobwright.jackson;

import org.jspecify.annotations.NullMarked;
