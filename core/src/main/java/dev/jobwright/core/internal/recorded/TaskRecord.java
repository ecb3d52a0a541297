package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.util.Escapes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a job, or one task, has recorded of its latest start. recorder.sh writes the lines. */
public final class TaskRecord {
  static final TaskRecord NONE = new TaskRecord(List.of());

  /** User and system time as bash prints them, with the decimal mark of its locale. */
  private static final Pattern TIMES =
      Pattern.compile("(\\d{1,12})m(\\d\\d?)\\D(\\d{3})s (\\d{1,12})m(\\d\\d?)\\D(\\d{3})s");

  private final List<String> lines;

  TaskRecord(List<String> lines) {
    this.lines = List.copyOf(lines);
  }

  /** By its node's clock. */
  public Optional<Instant> started() {
    return time("start");
  }

  /** Empty if it has not ended, or was killed before it could say so. */
  public Optional<Instant> ended() {
    return time("end");
  }

  /** The node that ran the script. */
  public Optional<String> node() {
    return text("node");
  }

  /** The CPU time of the processes that the script has waited for, on its own node. */
  public Optional<Duration> cpuTime() {
    return text("times")
        .map(TIMES::matcher)
        .filter(Matcher::matches)
        .map(times -> duration(times, 1).plus(duration(times, 4)));
  }

  /** The lines that the scheduler's {@code job_notes} printed as the job ended. */
  public List<String> notes() {
    return texts("note");
  }

  OptionalInt exitStatus() {
    return number("status")
        .map(status -> OptionalInt.of(status.intValue()))
        .orElse(OptionalInt.empty());
  }

  /** Whether the job as a whole was told to stop. */
  boolean wasStopped() {
    return text("stopped").isPresent();
  }

  /** Whether it was still running just before its time limit. */
  boolean reachedLimit() {
    return text("limit").isPresent();
  }

  /** Its last complaint, if it ended before its logs were open. Bash names a temporary script. */
  Optional<String> earlyError() {
    return text("early")
        .map(line -> line.replaceFirst("^/.*?/(jobwright|script)\\.\\w+: [^:]+: ", "").strip())
        .filter(line -> !line.isEmpty());
  }

  /** Why it did not run, if its gate found that. */
  Optional<String> skipped() {
    return text("skipped");
  }

  /** The value of the last line with this key. */
  Optional<String> text(String key) {
    return texts(key).stream().reduce((earlier, later) -> later);
  }

  private List<String> texts(String key) {
    List<String> values = new ArrayList<>(1);
    for (String line : lines) {
      if (line.startsWith(key) && line.startsWith(" ", key.length())) {
        values.add(Escapes.decode(line.substring(key.length() + 1)));
      }
    }
    return values;
  }

  private static Duration duration(Matcher times, int group) {
    return Duration.ofMinutes(Long.parseLong(times.group(group)))
        .plusSeconds(Long.parseLong(times.group(group + 1)))
        .plusMillis(Long.parseLong(times.group(group + 2)));
  }

  private Optional<Instant> time(String key) {
    return number(key).map(Instant::ofEpochSecond);
  }

  private Optional<Long> number(String key) {
    return text(key).filter(text -> text.matches("\\d{1,15}")).map(Long::valueOf);
  }
}
