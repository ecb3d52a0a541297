/**
 * Jobs for Slurm. Start at {@link dev.jobwright.slurm.Slurm} to render a job, or at {@link
 * dev.jobwright.slurm.SlurmScheduler} to run it. {@link dev.jobwright.slurm.SlurmImporter} reads an
 * existing script. {@link dev.jobwright.slurm.SlurmOptions} and {@link
 * dev.jobwright.slurm.SlurmSite} add this scheduler's own settings to a job and to a site.
 */
@NullMarked
package dev.jobwright.slurm;

import org.jspecify.annotations.NullMarked;
