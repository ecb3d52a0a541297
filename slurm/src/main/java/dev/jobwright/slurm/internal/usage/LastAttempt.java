package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The latest attempt of one job, task or component. Its own row has the request and the times, and
 * its steps' rows have what it used.
 *
 * @param firstSubmitted seconds since the epoch. A requeued job's row has a later time
 */
record LastAttempt(UsageRow job, List<UsageRow> steps, long firstSubmitted) {

  /** Whether only the log can tell that Slurm killed something for its memory. */
  boolean needsLog(Sampling sampling) {
    return job.row().hasEnded()
        && job.start().isPresent()
        && !hasMemoryKill(sampling)
        && (steps.isEmpty() || steps.stream().anyMatch(step -> !step.state().equals("COMPLETED")));
  }

  Measurement measure(JobId id, Sampling sampling, boolean logTellsOfMemoryKill) {
    Usage.Builder usage = Usage.builder(id).nodes(job.nodes());
    usage.submitted(Instant.ofEpochSecond(firstSubmitted));
    job.start().ifPresent(usage::started);
    job.end().ifPresent(usage::ended);
    job.elapsed().ifPresent(usage::elapsed);
    cpuTime().ifPresent(usage::cpuTime);
    Optional<FailureCause> cause = cause(logTellsOfMemoryKill || hasMemoryKill(sampling));
    cause.ifPresent(usage::cause);
    StepMemory memory = new StepMemory(job, steps);
    Optional<Memory> peak = positive(memory.peakBytes());
    Optional<Memory> limit = positive(memory.limitBytes());
    // The first sample is taken as a task starts, before it holds anything.
    if (isMeasured()
        && (memory.stepsLasted(sampling.interval())
            || cause.equals(Optional.of(FailureCause.MEMORY))
            || Measurement.exceeds(peak, limit))) {
      peak.ifPresent(usage::peakMemory);
    }
    return new Measurement(
        usage.build(),
        job.state().equals("COMPLETED") && firstSubmitted == job.row().submitted(),
        memory.stepsLasted(sampling.interval().multipliedBy(2)),
        limit,
        job.timeLimit());
  }

  /** A cluster that gathers nothing records a time of zero. */
  private Optional<Duration> cpuTime() {
    return steps.stream()
        .map(UsageRow::cpuTime)
        .reduce(Duration::plus)
        .filter(time -> isMeasured() && !time.isZero());
  }

  /** Accounting gets a step's figures at its end, and never if its node fails. */
  private boolean isMeasured() {
    return steps.stream()
        .filter(step -> !step.stepName().equals("extern"))
        .allMatch(step -> step.row().hasEnded() || step.allTasksBytes() > 0);
  }

  /** Memory comes before time, since a job that has lost a rank often hangs until its limit. */
  private Optional<FailureCause> cause(boolean hasMemoryKill) {
    return switch (job.state()) {
      case "NODE_FAIL", "BOOT_FAIL" -> Optional.of(FailureCause.NODE);
      case "PREEMPTED" -> Optional.of(FailureCause.PREEMPTION);
      default -> {
        if (hasMemoryKill) {
          yield Optional.of(FailureCause.MEMORY);
        }
        if (job.state().equals("TIMEOUT")) {
          yield Optional.of(FailureCause.TIME);
        }
        yield hasStep("NODE_FAIL") ? Optional.of(FailureCause.NODE) : Optional.empty();
      }
    };
  }

  /** Only with cgroups is there a state for it. */
  private boolean hasMemoryKill(Sampling sampling) {
    return job.state().equals("OUT_OF_MEMORY")
        || hasStep("OUT_OF_MEMORY")
        || (sampling.killsOverMemory() && new StepMemory(job, steps).killedStepWasOver());
  }

  private boolean hasStep(String state) {
    return steps.stream().anyMatch(step -> step.state().equals(state));
  }

  private static Optional<Memory> positive(long bytes) {
    return bytes > 0 ? Optional.of(Memory.ofBytes(bytes)) : Optional.empty();
  }
}
