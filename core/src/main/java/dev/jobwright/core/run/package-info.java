/**
 * Submits jobs and workflows, waits for them, cancels them and reads their logs. Start at {@link
 * dev.jobwright.core.run.Scheduler}. {@link dev.jobwright.core.run.LocalScheduler} runs jobs on
 * this machine, and {@link dev.jobwright.core.run.Schedulers} connects to the scheduler that a site
 * names. A {@link dev.jobwright.core.run.Host} says where the scheduler's commands run.
 */
@NullMarked
package dev.jobwright.core.run;

import org.jspecify.annotations.NullMarked;
