/** Turns an image into the instructions of a Dockerfile. */
@NullMarked
package dev.jobwright.podman.internal.image;

import org.jspecify.annotations.NullMarked;
