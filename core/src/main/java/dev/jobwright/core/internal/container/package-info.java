/** What all container engines share in a job: mounts, variables and the needs of ranks. */
@NullMarked
package dev.jobwright.core.internal.container;

import org.jspecify.annotations.NullMarked;
