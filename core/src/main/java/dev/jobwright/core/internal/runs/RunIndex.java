package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells which run queued a job. Schedulers use their numbers again, so a job of the same number
 * that is older than that run is another job. Thread-safe.
 */
public final class RunIndex {
  /**
   * The run that queued a job.
   *
   * @param folder relative to the directory that it was submitted from
   * @param created by the host's clock, before any of its jobs was queued
   */
  public record Origin(String folder, Instant created) {}

  private record Key(List<String> address, String scheduler, String handle) {}

  private record Own(Entry entry, long nanoTime) {}

  /** The array is there for the first part of one that was queued in parts. */
  private record Entry(Origin origin, Optional<JobId> array) {}

  private static final int MOST_REMEMBERED = 200_000;
  private static final Pattern LINE = Pattern.compile("(?m)^(\\S+)/run:(\\w+ .*)$");

  /**
   * What this JVM has queued. Clients in different directories share a poll, so they share this.
   */
  private static final Map<Key, Own> QUEUED_HERE = new LinkedHashMap<>();

  private final Transport host;
  private final String scheduler;
  private @Nullable Map<String, Entry> recorded;

  public RunIndex(Transport host, String scheduler) {
    this.host = host;
    this.scheduler = scheduler;
  }

  /**
   * The latest run with this handle, such as {@code 42} or {@code 42@east}. For a job that another
   * process has queued, the first call reads the records in the host's directory.
   *
   * @throws SchedulerException if they cannot be read
   */
  public Optional<Origin> originOf(String handle) {
    return entry(handle).map(Entry::origin);
  }

  /** In the same way, the id of the array whose first part has this handle. */
  public Optional<JobId> splitArrayOf(String handle) {
    return entry(handle).flatMap(Entry::array);
  }

  /** How long ago this JVM queued the job, if it did. */
  public Optional<Duration> queuedAgo(String handle) {
    return own(handle).map(own -> Duration.ofNanos(System.nanoTime() - own.nanoTime()));
  }

  void remember(String handle, Origin origin, Optional<JobId> array) {
    synchronized (QUEUED_HERE) {
      QUEUED_HERE.put(key(handle), new Own(new Entry(origin, array), System.nanoTime()));
      if (QUEUED_HERE.size() > MOST_REMEMBERED) {
        QUEUED_HERE.remove(QUEUED_HERE.keySet().iterator().next());
      }
    }
  }

  private Optional<Entry> entry(String handle) {
    return own(handle).map(Own::entry).or(() -> Optional.ofNullable(recorded().get(handle)));
  }

  private Optional<Own> own(String handle) {
    synchronized (QUEUED_HERE) {
      return Optional.ofNullable(QUEUED_HERE.get(key(handle)));
    }
  }

  private Key key(String handle) {
    return new Key(host.address(), scheduler, handle);
  }

  private synchronized Map<String, Entry> recorded() {
    if (recorded == null) {
      recorded = parse(RunFolders.listHandles(host));
    }
    return recorded;
  }

  private Map<String, Entry> parse(String text) {
    Map<String, List<String[]>> byFolder = new LinkedHashMap<>();
    for (Matcher line = LINE.matcher(text); line.find(); ) {
      byFolder
          .computeIfAbsent(line.group(1), folder -> new ArrayList<>())
          .add(line.group(2).split(" ", -1));
    }
    Map<String, Entry> entries = new HashMap<>();
    byFolder.forEach((folder, lines) -> read(folder, lines, entries));
    return entries;
  }

  /** Lines that are damaged are passed over. */
  private void read(String folder, List<String[]> lines, Map<String, Entry> entries) {
    boolean ours = false;
    Origin run = null;
    Map<Integer, String> handles = new HashMap<>();
    Map<Integer, RunPlan.Job> arrays = new HashMap<>();
    for (String[] words : lines) {
      try {
        switch (words[0] + "/" + words.length) {
          case "scheduler/2" -> ours = words[1].equals(scheduler);
          case "created/2" ->
              run = new Origin(folder, Instant.ofEpochSecond(Long.parseLong(words[1])));
          case "queued/3" -> handles.put(Integer.valueOf(words[1]), words[2]);
          case "array/5" -> arrays.put(Integer.valueOf(words[2]), RunRecord.array(words));
          default -> {}
        }
      } catch (IllegalArgumentException | DateTimeException ignored) {
        // See above.
      }
    }
    if (!ours || run == null) {
      return;
    }
    for (Map.Entry<Integer, String> step : handles.entrySet()) {
      Optional<JobId> array =
          Optional.ofNullable(arrays.get(step.getKey()))
              .flatMap(job -> RunRecord.id(scheduler, job, handles));
      entries.merge(
          step.getValue(),
          new Entry(run, array),
          (a, b) -> a.origin().created().isAfter(b.origin().created()) ? a : b);
    }
  }
}
