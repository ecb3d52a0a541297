package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.slurm.internal.query.JobRows;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SlurmStates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Decides what the rows of one job prove. The controller knows the latest attempt, so its answer
 * wins; accounting adds steps, and what the controller has forgotten.
 */
final class Evidence {
  /** The reason for a task that is taken to be cancelled only because nothing lists it. */
  static final String NO_SUCH_TASK =
      "its array has no such task; one that is cancelled while it waits leaves no record";

  /** Ends the reason for an attempt that is taken to be the last because the queue has no other. */
  static final String NOT_REQUEUED = ", and not requeued";

  private static final String NOT_RECORDED =
      "it has left the queue, and accounting does not have its end yet";

  private final JobRows rows;
  private final Optional<String> queueDoubt;
  private final Accounting accounting;
  private final BooleanSupplier awaitsRecord;
  private final List<String> parts;
  private final Map<String, List<Row>> steps;

  /** Whether accounting has the row of an array's last task. */
  private final boolean hasLastRecord;

  /** {@code awaitsRecord} tells whether the job's record may still be on its way to accounting. */
  Evidence(
      JobRows rows,
      Optional<String> queueDoubt,
      Accounting accounting,
      BooleanSupplier awaitsRecord) {
    this.rows = rows;
    this.queueDoubt = queueDoubt;
    this.accounting = accounting;
    this.awaitsRecord = awaitsRecord;
    this.parts = rows.parts();
    this.steps =
        rows.recorded().values().stream()
            .filter(Row::isStep)
            .collect(Collectors.groupingBy(Row::owner));
    this.hasLastRecord = rows.recorded().values().stream().anyMatch(Row::hasJobsNumber);
  }

  JobStatus of(SlurmId id) {
    if (id.array().isPresent()) {
      return array(id, id.parts());
    }
    if (id.part().contains(".")) {
      return step(id);
    }
    List<String> members = parts.stream().filter(part -> !part.isEmpty()).toList();
    if (!id.part().isEmpty() || members.isEmpty()) {
      return one(id);
    }
    return members.get(0).startsWith("+") ? components(id, members) : wholeArray(id, members);
  }

  private JobStatus one(SlurmId id) {
    Row queued = rows.queued().get(id.part());
    if (queued != null) {
      return read(id, queued);
    }
    Row recorded = rows.recorded().get(id.part());
    if (recorded != null && recorded.hasEnded()) {
      return fromAccounting(id, recorded);
    }
    Row earlier = rows.earlier().get(id.part());
    if (earlier != null
        && earlier.hasEnded()
        && queueDoubt.isEmpty()
        && (recorded == null || recorded.submitted() <= earlier.submitted())) {
      return read(id, earlier);
    }
    return recorded == null
        ? missing(id)
        : read(id, recorded).toBuilder()
            .state(JobState.UNKNOWN)
            .reason(queueDoubt.orElse(NOT_RECORDED))
            .build();
  }

  private JobStatus fromAccounting(SlurmId id, Row row) {
    // A job with a checkpoint may have requeued itself at its time limit.
    if (row.state().equals("TIMEOUT") && queueDoubt.isPresent()) {
      return unknown(id, queueDoubt.get());
    }
    if (SlurmStates.mayBeRequeued(row.state())) {
      return queueDoubt.isPresent()
          ? unknown(id, queueDoubt.get())
          : read(id, row).toBuilder().reason(row.state() + NOT_REQUEUED).build();
    }
    // Accounting loses the reason, but names the user if one cancelled the job.
    return row.state().equals("CANCELLED") && !steps.containsKey(row.key())
        ? read(id, row).toBuilder()
            .state(JobState.SKIPPED)
            .reason("Slurm removed it before it started")
            .build()
        : read(id, row);
  }

  /** A step of a task or component is also found by the raw id, such as {@code 42.batch}. */
  private JobStatus step(SlurmId id) {
    String owner = id.part().substring(0, id.part().indexOf('.'));
    return rows.find(id.part())
        .or(
            () ->
                rows.recorded().values().stream()
                    .filter(row -> row.raw().equals(id.number() + id.part()))
                    .findFirst())
        .map(row -> read(id, row))
        .orElseGet(
            () ->
                accounting.isKept() && !of(id.with(owner)).isFinal()
                    ? unknown(id, "accounting does not have this step yet")
                    : missing(id));
  }

  private JobStatus array(SlurmId id, List<String> tasks) {
    if (parts.isEmpty()) {
      return missing(id);
    }
    Map<Integer, JobStatus> byIndex = new HashMap<>();
    tasks.forEach(task -> byIndex.put(Integer.valueOf(task.substring(1)), one(id.with(task))));
    return Statuses.ofArray(id.toJobId(), byIndex);
  }

  /** A bare number does not say which tasks there are, and the controller drops them one by one. */
  private JobStatus wholeArray(SlurmId id, List<String> tasks) {
    JobStatus array = array(id, tasks);
    if (!array.isFinal()) {
      return array;
    }
    Optional<String> doubt = accounting.doubt().or(() -> queueDoubt.filter(why -> !hasLastRecord));
    if (doubt.isPresent()) {
      return unknown(id, doubt.get());
    }
    if (!array.succeeded()) {
      return array;
    }
    // Once its last waiting task is cancelled, the queue lists them all as one row with no index.
    if (rows.queued().containsKey("")) {
      JobStatus rest = one(id);
      return array.toBuilder().state(rest.state()).reason("some tasks never started").build();
    }
    if (!accounting.isKept()) {
      return rows.everListed().stream().anyMatch(Row::hasJobsNumber) ? array : missing(id);
    }
    return hasLastRecord && tasks.stream().allMatch(rows::hasRecordedEnd)
        ? array
        : unknown(id, "accounting does not have all of its tasks yet");
  }

  private JobStatus components(SlurmId id, List<String> components) {
    JobStatus job =
        Statuses.ofComponents(
            id.toJobId(), components.stream().map(part -> one(id.with(part))).toList());
    if (!job.isFinal()) {
      return job;
    }
    // There are at least two components, numbered from 0.
    int count = components.size();
    boolean gapless = count > 1 && components.get(count - 1).equals("+" + (count - 1));
    Optional<String> doubt =
        queueDoubt.isEmpty() && rows.queued().size() == count
            ? Optional.empty()
            : accounting.isKept() ? accounting.doubt() : queueDoubt;
    if (doubt.isPresent()) {
      return unknown(id, doubt.get());
    }
    return job.succeeded() && !gapless ? missing(id) : job;
  }

  private JobStatus missing(SlurmId id) {
    Row whole = rows.recorded().get("");
    // Accounting has the components of a job that never started as plain jobs.
    if (id.part().startsWith("+") && whole != null && !steps.containsKey("")) {
      return one(id.with("")).toBuilder().id(id.toJobId()).build();
    }
    Optional<String> doubt = queueDoubt.or(accounting::doubt);
    if (doubt.isPresent()) {
      return unknown(id, doubt.get());
    }
    if (!accounting.isKept()) {
      return lost(id, "Slurm has forgotten it, and this cluster keeps no accounts");
    }
    if (mayBeCancelledTask(id)) {
      if (hasLastRecord) {
        return JobStatus.builder(id.toJobId(), JobState.CANCELLED).reason(NO_SUCH_TASK).build();
      }
      if (!rows.queued().isEmpty()) {
        return unknown(id, NOT_RECORDED);
      }
    }
    return awaitsRecord.getAsBoolean()
        ? unknown(id, NOT_RECORDED)
        : lost(id, "neither the queue nor accounting has this job");
  }

  private boolean mayBeCancelledTask(SlurmId id) {
    Row earlier = rows.earlier().get(id.part());
    return id.part().matches("_\\d+")
        && !parts.isEmpty()
        && parts.get(parts.size() - 1).startsWith("_")
        && (earlier == null || earlier.state().equals("PENDING"));
  }

  private JobStatus read(SlurmId id, Row row) {
    String reason = row.details().isEmpty() ? "" : row.details().get(0).strip();
    JobStatus status = SlurmStates.read(id.toJobId(), row.state(), row.exit(), reason);
    List<Row> own = row.isStep() ? List.of() : steps.getOrDefault(row.key(), List.of());
    return own.isEmpty()
        ? status
        : status.toBuilder()
            .steps(own.stream().map(step -> read(id.with(step.key()), step)).toList())
            .build();
  }

  private static JobStatus unknown(SlurmId id, String why) {
    return JobStatus.builder(id.toJobId(), JobState.UNKNOWN).reason(why).build();
  }

  private static JobStatus lost(SlurmId id, String why) {
    return JobStatus.builder(id.toJobId(), JobState.LOST).reason(why).build();
  }
}
