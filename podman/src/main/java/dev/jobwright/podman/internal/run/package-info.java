/** The command lines of Podman and Docker, alone and in a step. */
@NullMarked
package dev.jobwright.podman.internal.run;

import org.jspecify.annotations.NullMarked;
