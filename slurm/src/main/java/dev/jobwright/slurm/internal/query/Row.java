package dev.jobwright.slurm.internal.query;

import java.util.List;

/**
 * What {@code squeue} or {@code sacct} says of one job, task, component or step.
 *
 * @param part what follows the number in the id that Slurm prints
 * @param key the same for the number under which the row is filed, which may be its raw one
 * @param raw the id with the number that a task or component has of its own
 * @param submitted seconds since the epoch. A requeued job gets a new time; a step has its start
 * @param details the further columns that were asked for
 */
public record Row(
    String number,
    String part,
    String key,
    String raw,
    long submitted,
    String state,
    String exit,
    List<String> details) {

  /** The same row, filed under its raw number. */
  Row byRawNumber() {
    String step = isStep() ? part.substring(part.indexOf('.')) : "";
    return new Row(number, part, step, raw, submitted, state, exit, details);
  }

  Row withState(String other) {
    return new Row(number, part, key, raw, submitted, other, exit, details);
  }

  public String rawNumber() {
    return raw.contains(".") ? raw.substring(0, raw.indexOf('.')) : raw;
  }

  /** Of an array's tasks, those that wait and the last to start have the array's own number. */
  public boolean hasJobsNumber() {
    return raw.equals(number);
  }

  public boolean isStep() {
    return part.contains(".");
  }

  /** The key of the job, task or component that this row is, or is a step of. */
  public String owner() {
    return isStep() ? key.substring(0, key.indexOf('.')) : key;
  }

  /** {@code _} for a task, {@code +} for a component, and nothing for a plain job. */
  String kind() {
    return owner().isEmpty() ? "" : key.substring(0, 1);
  }

  boolean isRevoked() {
    return state.equals("REVOKED");
  }

  public boolean hasEnded() {
    return SlurmStates.hasEnded(state);
  }
}
