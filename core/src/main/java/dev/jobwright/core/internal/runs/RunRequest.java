package dev.jobwright.core.internal.runs;

import dev.jobwright.core.run.JobId;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What a caller wants queued.
 *
 * @param key the caller's name for the run, under which it is queued only once
 * @param planner renders the run for the folder that will hold it
 * @param listener gets each job's name and id as soon as it is queued
 */
public record RunRequest(
    String name,
    Optional<String> key,
    Function<String, RunPlan> planner,
    BiConsumer<String, JobId> listener) {}
