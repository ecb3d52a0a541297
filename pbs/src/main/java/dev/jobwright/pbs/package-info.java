/**
 * Jobs for PBS Professional and OpenPBS. Start at {@link dev.jobwright.pbs.Pbs} to render a job, or
 * at {@link dev.jobwright.pbs.PbsScheduler} to run it. {@link dev.jobwright.pbs.PbsImporter} reads
 * an existing script. {@link dev.jobwright.pbs.PbsOptions} and {@link dev.jobwright.pbs.PbsSite}
 * add this scheduler's own settings to a job and to a site.
 */
@NullMarked
package dev.jobwright.pbs;

import org.jspecify.annotations.NullMarked;
