/**
 * Jobs for HTCondor. Start at {@link dev.jobwright.condor.Condor} to render a job, or at {@link
 * dev.jobwright.condor.CondorScheduler} to run it. {@link dev.jobwright.condor.CondorImporter}
 * reads an existing submit file. {@link dev.jobwright.condor.CondorOptions} and {@link
 * dev.jobwright.condor.CondorSite} add this scheduler's own settings to a job and to a site.
 */
@NullMarked
package dev.jobwright.condor;

import org.jspecify.annotations.NullMarked;
