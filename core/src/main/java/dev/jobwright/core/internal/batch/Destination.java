package dev.jobwright.core.internal.batch;

import dev.jobwright.core.internal.model.ArrayLimits;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a submission knows of where a script goes, and a rendering does not.
 *
 * @param folder the run's, from the directory that it is submitted from
 * @param askLimits asks the cluster, for an array whose site states no limit
 */
record Destination<R extends BatchRequest>(
    Optional<String> folder, Function<R, ArrayLimits> askLimits) {
  static <R extends BatchRequest> Destination<R> unknown() {
    return new Destination<>(Optional.empty(), request -> ArrayLimits.NONE);
  }
}
