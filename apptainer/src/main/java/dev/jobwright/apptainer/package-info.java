/**
 * Apptainer and SingularityCE. Start at {@link dev.jobwright.apptainer.Apptainer} for a command
 * line, or at {@link dev.jobwright.apptainer.DefinitionFile} to render an image.
 */
@NullMarked
package dev.jobwright.apptainer;

import org.jspecify.annotations.NullMarked;
