package dev.jobwright.slurm.internal.query;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the rows of the jobs that were asked about last. Thread-safe. */
public final class RowMemory {
  private static final int MOST_ROWS = 100_000;

  private final Map<String, List<Row>> jobs = new LinkedHashMap<>();
  private int size;

  public synchronized List<Row> of(SlurmId id) {
    return jobs.getOrDefault(id.handle(), List.of());
  }

  public synchronized void put(SlurmId id, Collection<Row> rows) {
    size -= of(id).size();
    jobs.remove(id.handle());
    Iterator<List<Row>> oldest = jobs.values().iterator();
    while (size + rows.size() > MOST_ROWS && oldest.hasNext()) {
      size -= oldest.next().size();
      oldest.remove();
    }
    if (!rows.isEmpty()) {
      jobs.put(id.handle(), List.copyOf(rows));
      size += rows.size();
    }
  }
}
