package dev.jobwright.core.internal.runs;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a caller wants queued.
 *
 * @param key the caller's name for the run, under which it is queued only once
 * @param planner renders the run for the folder that will hold it
 * @param jobs as the user gave them
 * @param handlers the names of those that run only after a failure
 * @param listener gets each job's name and id as soon as it is queued
 */
public record RunRequest(
    String name,
    Optional<String> key,
    List<JobSpec> jobs,
    Set<String> handlers,
    Function<String, RunPlan> planner,
    Listener listener) {
  /** Hears of each job that is queued. */
  public interface Listener {
    /** {@code earlier} says that another call with the same key has queued it. */
    void queued(String name, JobId id, boolean earlier);
  }
}
