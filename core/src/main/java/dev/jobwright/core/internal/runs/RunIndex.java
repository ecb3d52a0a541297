package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.time.Instant;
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

  private record Own(Origin origin, long nanoTime) {}

  private static final int MOST_REMEMBERED = 200_000;
  private static final Pattern LINE = Pattern.compile("(?m)^(\\S+)/run:(\\w+) (?:\\d+ )?(\\S+)$");

  /**
   * What this JVM has queued. Clients in different directories share a poll, so they share this.
   */
  private static final Map<Key, Own> QUEUED_HERE = new LinkedHashMap<>();

  private final Transport host;
  private final String scheduler;
  private @Nullable Map<String, Origin> recorded;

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
    return own(handle).map(Own::origin).or(() -> Optional.ofNullable(recorded().get(handle)));
  }

  /** How long ago this JVM queued the job, if it did. */
  public Optional<Duration> queuedAgo(String handle) {
    return own(handle).map(own -> Duration.ofNanos(System.nanoTime() - own.nanoTime()));
  }

  void remember(String handle, Origin origin) {
    synchronized (QUEUED_HERE) {
      QUEUED_HERE.put(key(handle), new Own(origin, System.nanoTime()));
      if (QUEUED_HERE.size() > MOST_REMEMBERED) {
        QUEUED_HERE.remove(QUEUED_HERE.keySet().iterator().next());
      }
    }
  }

  private Optional<Own> own(String handle) {
    synchronized (QUEUED_HERE) {
      return Optional.ofNullable(QUEUED_HERE.get(key(handle)));
    }
  }

  private Key key(String handle) {
    return new Key(host.address(), scheduler, handle);
  }

  private synchronized Map<String, Origin> recorded() {
    if (recorded == null) {
      recorded = parse(RunFolders.listHandles(host));
    }
    return recorded;
  }

  private Map<String, Origin> parse(String lines) {
    Map<String, Origin> origins = new HashMap<>();
    boolean ours = false;
    Origin run = null;
    for (Matcher line = LINE.matcher(lines); line.find(); ) {
      String value = line.group(3);
      if (line.group(2).equals("scheduler")) {
        ours = value.equals(scheduler);
        run = null;
      } else if (line.group(2).equals("created") && ours && value.matches("\\d{1,12}")) {
        run = new Origin(line.group(1), Instant.ofEpochSecond(Long.parseLong(value)));
      } else if (run != null) {
        origins.merge(value, run, (a, b) -> a.created().isAfter(b.created()) ? a : b);
      }
    }
    return origins;
  }
}
