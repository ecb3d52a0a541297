package dev.jobwright.contract;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads one job's logs as a tool would, with its position kept as text, and keeps all parts. */
public final class LogTrail {
  private final JobId id;
  private final List<LogChunk.Part> parts = new ArrayList<>();
  private String position = LogPosition.start().toString();

  /** Begins at the start. */
  public LogTrail(JobId id) {
    this.id = id;
  }

  /** Reads once. */
  public LogChunk read(Scheduler scheduler) {
    LogChunk chunk = scheduler.readLogs(id, LogPosition.parse(position));
    position = chunk.next().toString();
    parts.addAll(chunk.parts());
    return chunk;
  }

  /** Reads until the text so far ends so. */
  public void readUntil(Scheduler scheduler, String end)
      throws InterruptedException, TimeoutException {
    Gates.until(() -> read(scheduler).isLast() || text(part -> true).endsWith(end));
  }

  /** Reads until the last chunk. */
  public void readAll(Scheduler scheduler) throws InterruptedException, TimeoutException {
    Gates.until(() -> read(scheduler).isLast());
  }

  /** All parts so far. */
  public List<LogChunk.Part> parts() {
    return List.copyOf(parts);
  }

  /** The text of some of them. */
  public String text(Predicate<LogChunk.Part> which) {
    return parts.stream().filter(which).map(LogChunk.Part::text).collect(Collectors.joining());
  }

  /** The text of all. */
  public String text() {
    return text(part -> true);
  }
}
