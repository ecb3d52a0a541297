/**
 * Podman and Docker. Start at {@link dev.jobwright.podman.Podman} for a command line, or at {@link
 * dev.jobwright.podman.Dockerfile} to render an image.
 */
@NullMarked
package dev.jobwright.podman;

import org.jspecify.annotations.NullMarked;
