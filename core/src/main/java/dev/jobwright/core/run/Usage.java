package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a job has used. What the scheduler does not know is empty, never zero. */
@AutoValue
public abstract class Usage {
  Usage() {}

  /** The job. */
  public abstract JobId id();

  /** When it was queued. */
  public abstract Optional<Instant> submitted();

  /** When it last started. */
  public abstract Optional<Instant> started();

  /** When it ended. */
  public abstract Optional<Instant> ended();

  /** How long it has run. */
  public abstract Optional<Duration> elapsed();

  /** The names of its nodes. */
  public abstract List<String> nodes();

  /** The user and system time of all its processes. */
  public abstract Optional<Duration> cpuTime();

  /** The most memory that it was seen to use on one node. */
  public abstract Optional<Memory> peakMemory();

  /** Why the scheduler ended it. Empty also if it failed by itself. */
  public abstract Optional<FailureCause> cause();

  /** The memory and time limit that would have fitted, where the figures tell. */
  public abstract Optional<Resources> suggestion();

  /** The tasks of an array, by ascending index; empty for any other job. */
  public abstract Map<Integer, Usage> tasks();

  /** Starts a usage, for a scheduler or a test double of your own. */
  public static Builder builder(JobId id) {
    return new AutoValue_Usage.Builder().id(id).nodes(List.of()).tasks(Map.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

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
    public abstract Usage build();
  }
}
