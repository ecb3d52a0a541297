package dev.jobwright.slurm.internal.query;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rows of the latest job with one number, by their keys. Accounting also holds older jobs of
 * that number, and the earlier runs of a requeued one. The controller never does.
 *
 * @param queued what the controller lists
 * @param recorded what accounting has
 * @param earlier what the controller listed before
 */
public record JobRows(
    Map<String, Row> queued, Map<String, Row> recorded, Map<String, Row> earlier) {

  /** Rows submitted before {@code notBefore} are dropped. It is asked only where that matters. */
  public static JobRows of(
      Collection<Row> queued,
      Collection<Row> recorded,
      Collection<Row> earlier,
      LongSupplier notBefore) {
    Map<String, Row> listed = latest(queued.stream());
    List<Row> past =
        Stream.concat(earlier.stream(), recorded.stream()).filter(row -> !row.isStep()).toList();
    long limit =
        past.stream().allMatch(row -> listed.containsKey(row.key())) ? 0 : notBefore.getAsLong();
    Optional<Row> newest =
        (listed.isEmpty() ? past : listed.values())
            .stream().max(Comparator.comparingLong(Row::submitted));
    // A plain job, an array and a heterogeneous job are different jobs, whatever their numbers.
    Predicate<Row> same =
        row ->
            row.submitted() >= limit
                && newest
                    .filter(
                        job ->
                            row.submitted() >= job.submitted()
                                || (row.number().equals(job.number())
                                    && row.kind().equals(job.kind())))
                    .isPresent();
    Map<String, Row> before = latest(earlier.stream().filter(same));
    Map<String, Row> accounts = latest(recorded.stream().filter(same));
    accounts.replaceAll(
        (key, row) -> {
          Row seen = listed.getOrDefault(key, before.get(key));
          return seen != null && seen.submitted() > row.submitted()
              ? row.withState("REQUEUED")
              : row;
        });
    JobRows rows = new JobRows(listed, accounts, before);
    List<String> oldSteps =
        accounts.values().stream().filter(rows::isOldStep).map(Row::key).toList();
    oldSteps.forEach(accounts::remove);
    return rows;
  }

  /** The keys of the job, or of its tasks or components, in order. */
  public List<String> parts() {
    return Stream.of(queued, recorded, earlier)
        .flatMap(rows -> rows.keySet().stream())
        .filter(key -> !key.contains("."))
        .distinct()
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** The best row for this key, whether or not it is up to date. */
  public Optional<Row> find(String key) {
    return Optional.ofNullable(
        queued.getOrDefault(key, recorded.getOrDefault(key, earlier.get(key))));
  }

  public boolean hasRecordedEnd(String key) {
    Row row = recorded.get(key);
    return row != null && row.hasEnded();
  }

  public boolean isUnderWay(String key) {
    Row row = queued.get(key);
    return row != null && !row.hasEnded();
  }

  /** All that the controller has listed, now or before. */
  public List<Row> everListed() {
    Map<String, Row> all = new LinkedHashMap<>(earlier);
    all.putAll(queued);
    return List.copyOf(all.values());
  }

  private boolean isOldStep(Row row) {
    return row.isStep()
        && Stream.of(queued, recorded, earlier)
            .map(rows -> rows.get(row.owner()))
            .anyMatch(owner -> owner != null && owner.submitted() > row.submitted());
  }

  private static Map<String, Row> latest(Stream<Row> rows) {
    Map<String, Row> byKey = new LinkedHashMap<>();
    rows.forEach(row -> byKey.merge(row.key(), row, JobRows::later));
    return byKey;
  }

  /** In a federation, each cluster that did not start the job has a revoked copy of it. */
  private static Row later(Row first, Row second) {
    if (first.isRevoked() != second.isRevoked()) {
      return first.isRevoked() ? second : first;
    }
    return first.submitted() > second.submitted() ? first : second;
  }
}
