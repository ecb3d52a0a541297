/**
 * Container images. Start at {@link dev.jobwright.core.image.ImageSpec}. Each of its steps is an
 * {@link dev.jobwright.core.image.Instruction} or a {@link dev.jobwright.core.image.BuildingBlock}.
 * {@code Dockerfile} in the podman module and {@code DefinitionFile} in the apptainer module render
 * an image.
 */
@NullMarked
package dev.jobwright.core.image;

import org.jspecify.annotations.NullMarked;
