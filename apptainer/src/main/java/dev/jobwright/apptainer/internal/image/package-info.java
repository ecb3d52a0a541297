/** Writes an image as a definition file. */
@NullMarked
package dev.jobwright.apptainer.internal.image;

import org.jspecify.annotations.NullMarked;
