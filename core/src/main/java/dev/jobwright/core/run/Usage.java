package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a job has used. What the scheduler does not know is empty, never zero. For a job that was
 * started more than once, the figures are those of its last start.
 */
@AutoValue
public abstract class Usage {
  Usage() {}

  /** The job. */
  public abstract JobId id();

  /** When it was queued. */
  public abstract Optional<Instant> submitted();

  /** When it last started; for an array, when its first task did. */
  public abstract Optional<Instant> started();

  /** When it ended; empty until then. */
  public abstract Optional<Instant> ended();

  /** How long it has run; for an array, its longest task. */
  public abstract Optional<Duration> elapsed();

  /** The names of its nodes. */
  public abstract List<String> nodes();

  /** The user and system time of all its processes; for an array, of all its tasks. */
  public abstract Optional<Duration> cpuTime();

  /**
   * The most memory that it was seen to use on one node; for an array, in one task. Schedulers take
   * samples, so a brief peak may be missed, and a short job may have no figure.
   */
  public abstract Optional<Memory> peakMemory();

  /**
   * Why the scheduler ended or held it, or one of its steps; for an array, the first {@link
   * FailureCause} that any task has. Empty if it failed by itself or was cancelled. A job that
   * ignores the failure of a step can succeed and have a cause. A Java step whose heap was full has
   * run out of memory.
   */
  public abstract Optional<FailureCause> cause();

  /**
   * A request that would have fitted, with headroom; for an array, one that fits every task. It
   * holds only the memory for each node and the time limit, and leaves out one for which there is
   * no figure. A limit that the job ran out of is at least doubled.
   */
  public abstract Optional<Resources> suggestion();

  /** The tasks of an array, by ascending index; empty for any other job. */
  public abstract Map<Integer, Usage> tasks();

  /** Starts a usage, for a scheduler or a test double of your own. */
  public static Builder builder(JobId id) {
    return new AutoValue_Usage.Builder().id(id).nodes(List.of()).tasks(Map.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is known, such as {@code slurm:42 ran 1m30s, CPU time 2m50s, peak memory 812M}. */
  @Override
  public final String toString() {
    List<String> known = new ArrayList<>();
    elapsed().ifPresent(time -> known.add("ran " + text(time)));
    cpuTime().ifPresent(time -> known.add("CPU time " + text(time)));
    peakMemory().ifPresent(peak -> known.add("peak memory " + peak.toMebibytes() + "M"));
    cause().ifPresent(cause -> known.add("cause " + cause));
    return id() + " " + (known.isEmpty() ? "has no known usage" : String.join(", ", known));
  }

  private static String text(Duration time) {
    return time.toSeconds() == 0
        ? time.toMillis() + "ms"
        : Duration.ofSeconds(time.toSeconds())
            .toString()
            .substring("PT".length())
            .toLowerCase(Locale.ROOT);
  }

  /** Builds a {@link Usage}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Sets {@link Usage#id()}. */
    public abstract Builder id(JobId id);

    /** Sets {@link Usage#submitted()}. */
    public abstract Builder submitted(Instant submitted);

    /** Sets {@link Usage#started()}. */
    public abstract Builder started(Instant started);

    /** Sets {@link Usage#ended()}. */
    public abstract Builder ended(Instant ended);

    /** Sets {@link Usage#elapsed()}. */
    public abstract Builder elapsed(Duration elapsed);

    /** Sets {@link Usage#nodes()}. */
    public abstract Builder nodes(List<String> nodes);

    /** Sets {@link Usage#cpuTime()}. */
    public abstract Builder cpuTime(Duration cpuTime);

    /** Sets {@link Usage#peakMemory()}. */
    public abstract Builder peakMemory(Memory peakMemory);

    /** Sets {@link Usage#cause()}. */
    public abstract Builder cause(FailureCause cause);

    /** Sets {@link Usage#suggestion()}. */
    public abstract Builder suggestion(Resources suggestion);

    /** Sets {@link Usage#tasks()}. */
    public abstract Builder tasks(Map<Integer, Usage> tasks);

    /** The usage. */
    public final Usage build() {
      return nodes(List.copyOf(nodes()))
          .tasks(tasks().isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(tasks())))
          .autoBuild();
    }

    abstract List<String> nodes();

    abstract Map<Integer, Usage> tasks();

    abstract Usage autoBuild();
  }
}
