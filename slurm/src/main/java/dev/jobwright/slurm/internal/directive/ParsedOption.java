package dev.jobwright.slurm.internal.directive;

import dev.jobwright.core.internal.importing.Setting;
import org.jspecify.annotations.Nullable;

/**
 * One option as a script gives it.
 *
 * @param name the long name in full, if {@code sbatch} knows it; else as it was written
 */
public record ParsedOption(String name, @Nullable String value, int line) implements Setting {}
