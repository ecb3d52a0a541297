/** What all container engines share: the choice of one, and the mounts and variables of a step. */
@NullMarked
package dev.jobwright.core.internal.container;

import org.jspecify.annotations.NullMarked;
