package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A job that is no array, or one task, with all that is known of it.
 *
 * @param index the task's, as its job file counts
 * @param queued when it was submitted, if it has a record
 * @param script the absolute path of its script, in its run's folder, if it has a record
 * @param timeLimit what the job asked for, if it has a record
 */
public record RecordedTask(
    OptionalInt index,
    NativeId nativeId,
    JobStatus status,
    TaskRecord record,
    Optional<Instant> queued,
    Optional<Duration> timeLimit,
    Optional<String> script) {}
