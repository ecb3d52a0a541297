/**
 * Jobs for Grid Engine. Start at {@link dev.jobwright.gridengine.GridEngine} to render a job, or at
 * {@link dev.jobwright.gridengine.GridEngineScheduler} to run it. {@link
 * dev.jobwright.gridengine.GridEngineImporter} reads an existing script. {@link
 * dev.jobwright.gridengine.GridEngineOptions} and {@link dev.jobwright.gridengine.GridEngineSite}
 * add this scheduler's own settings to a job and to a site.
 */
@NullMarked
package dev.jobwright.gridengine;

import org.jspecify.annotations.NullMarked;
