package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * The text that a job has logged after a position.
 *
 * <pre>{@code
 * LogChunk chunk = scheduler.readLogs(id, LogPosition.parse(stored));
 * System.out.print(chunk.text());
 * stored = chunk.next().toString();
 * }</pre>
 */
@AutoValue
public abstract class LogChunk {
  LogChunk() {}

  /** One part for each log that has changed, in the order of the tasks, output before errors. */
  public abstract List<Part> parts();

  /** The position after this chunk, to give to the next call of {@link Scheduler#readLogs}. */
  public abstract LogPosition next();

  /**
   * Whether more text is waiting that did not fit in this chunk. If so, read again without a pause.
   */
  public abstract boolean hasMore();

  /** Whether the job has ended, and nothing of its logs follows this chunk. */
  public abstract boolean isLast();

  /** The text of all parts, one after the other. */
  public final String text() {
    return parts().stream().map(Part::text).collect(Collectors.joining());
  }

  /** Starts a chunk without parts, for a scheduler or a test double of your own. */
  public static Builder builder(LogPosition next) {
    return new AutoValue_LogChunk.Builder()
        .next(next)
        .parts(List.of())
        .hasMore(false)
        .isLast(false);
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link LogChunk}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Sets {@link LogChunk#parts()}. */
    public abstract Builder parts(List<Part> parts);

    /** Sets {@link LogChunk#hasMore()}. */
    public abstract Builder hasMore(boolean hasMore);

    /** Sets {@link LogChunk#isLast()}. */
    public abstract Builder isLast(boolean isLast);

    /** The chunk. */
    public final LogChunk build() {
      return parts(List.copyOf(parts())).autoBuild();
    }

    abstract Builder next(LogPosition next);

    abstract List<Part> parts();

    abstract LogChunk autoBuild();
  }

  /** The new text of one log. It may begin and end within a line, but not within a character. */
  @AutoValue
  public abstract static class Part {
    Part() {}

    /** The index of the array's task. Empty for other jobs, and for a log that tasks share. */
    public abstract OptionalInt task();

    /** Whether the log holds standard error alone. */
    public abstract boolean isStderr();

    /**
     * Whether the log has been emptied or replaced since the position, as when a job starts again.
     * The text is then the beginning of the new log, and may be empty.
     */
    public abstract boolean startsOver();

    /** The text, read as UTF-8. */
    public abstract String text();

    /** A part of a job's standard output, for a scheduler or a test double of your own. */
    public static Part stdout(String text) {
      return new AutoValue_LogChunk_Part(OptionalInt.empty(), false, false, text);
    }

    /** A part of a job's log of standard error. */
    public static Part stderr(String text) {
      return new AutoValue_LogChunk_Part(OptionalInt.empty(), true, false, text);
    }

    /** The same part, of this task. */
    public final Part withTask(int index) {
      return new AutoValue_LogChunk_Part(OptionalInt.of(index), isStderr(), startsOver(), text());
    }

    /** The same part, as the beginning of a log that {@linkplain #startsOver() starts over}. */
    public final Part startingOver() {
      return new AutoValue_LogChunk_Part(task(), isStderr(), true, text());
    }
  }
}
