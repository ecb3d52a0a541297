package dev.jobwright.core.internal.local;

import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.usage.JavaHeap;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code print_usage.sh} prints. A record of an earlier release has only the last line.
 *
 * <ul>
 *   <li>{@code submitted TIME HOST PAGE_BYTES TICKS_PER_SECOND};
 *   <li>{@code JOB INDEX STATE TIME LIMIT}, for each change of state;
 *   <li>{@code JOB INDEX sampled COUNT MOST_PAGES TICKS};
 *   <li>{@code JOB INDEX times USER SYSTEM}, as bash prints them;
 *   <li>{@code delegates}, if the job's work is done outside its processes;
 *   <li>{@code java MATCHES}, those of {@link JavaHeap#PATTERN} in the job's script;
 *   <li>{@code asked MEBIBYTES}, if the job names its memory;
 *   <li>{@code now TIME}.
 * </ul>
 */
final class MeterReadings {
  /** Bash writes the decimal mark of the user's locale. */
  private static final String SECONDS = "(\\d{1,12}(?:[.,]\\d{1,9})?)";

  private static final Pattern TIME = Pattern.compile(SECONDS);
  private static final Pattern MINUTES = Pattern.compile("(\\d{1,12})m" + SECONDS + "s");
  private static final Pattern LINE =
      Pattern.compile("(?m)^(submitted|delegates|java|asked|now|\\d+ (?:\\d+|-) \\w+) ?(.*)\n");

  /** The first sample may be taken as a task starts, before it holds anything. */
  private static final int SAMPLES_FOR_A_PEAK = 2;

  private static final int SAMPLES_FOR_A_REQUEST = 3;

  /** The last words of each line, by its first ones. */
  private final Map<String, List<String>> lines = new HashMap<>();

  MeterReadings(String text) {
    LINE.matcher(text)
        .results()
        .forEach(line -> lines.put(line.group(1), List.of(line.group(2).split(" ", -1))));
  }

  Measurement of(JobStatus status) {
    LocalId id = LocalId.of(status.id());
    String task = id.job() + " " + id.index() + " ";
    Optional<Instant> start = instant(task + JobState.RUNNING.name());
    if (status.state() == JobState.LOST && start.isEmpty()) {
      return Measurement.none(status.id());
    }
    Usage.Builder usage = Usage.builder(status.id());
    if (status.state() == JobState.TIMED_OUT) {
      usage.cause(FailureCause.TIME);
    }
    instant("submitted").ifPresent(usage::submitted);
    Optional<Instant> end =
        status.isFinal() ? instant(task + status.state().name()) : Optional.empty();
    end.ifPresent(usage::ended);
    if (start.isEmpty()) {
      return Measurement.of(usage.build());
    }
    usage.started(start.get()).nodes(word("submitted", 1).stream().toList());
    (status.state() == JobState.RUNNING ? instant("now") : end)
        .map(until -> Duration.between(start.get(), until))
        .filter(time -> !time.isNegative())
        .ifPresent(usage::elapsed);
    long samples = number(task + "sampled", 0);
    Optional<Memory> asked =
        Optional.of(number("asked", 0)).filter(amount -> amount > 0).map(Memory::ofMebibytes);
    if (!lines.containsKey("delegates")) {
      cpuTime(task).ifPresent(usage::cpuTime);
      long bytes = number(task + "sampled", 1) * number("submitted", 2);
      Optional<Memory> peak = Optional.of(bytes).filter(some -> some > 0).map(Memory::ofBytes);
      if (samples >= SAMPLES_FOR_A_PEAK || Measurement.exceeds(peak, asked)) {
        peak.ifPresent(usage::peakMemory);
      }
    }
    return new Measurement(
        usage.build(),
        status.succeeded(),
        samples >= SAMPLES_FOR_A_REQUEST,
        asked,
        Optional.of(Duration.ofSeconds(number(task + JobState.RUNNING.name(), 1))),
        JavaHeap.of(String.join(" ", lines.getOrDefault("java", List.of()))));
  }

  /** Bash does not count the processes that were killed before their parent could wait for them. */
  private Optional<Duration> cpuTime(String task) {
    Optional<Duration> reaped =
        minutes(task + "times", 0).flatMap(user -> minutes(task + "times", 1).map(user::plus));
    Optional<Duration> sampled =
        Optional.of(number("submitted", 3))
            .filter(perSecond -> perSecond > 0)
            .map(perSecond -> Duration.ofMillis(1000 * number(task + "sampled", 2) / perSecond));
    return Stream.concat(reaped.stream(), sampled.stream())
        .max(Comparator.naturalOrder())
        .filter(time -> !time.isZero());
  }

  private Optional<Instant> instant(String line) {
    return word(line, 0)
        .filter(TIME.asMatchPredicate())
        .map(seconds -> Instant.ofEpochMilli(millis(seconds)));
  }

  private Optional<Duration> minutes(String line, int position) {
    return word(line, position)
        .map(MINUTES::matcher)
        .filter(Matcher::matches)
        .map(
            time ->
                Duration.ofMinutes(Long.parseLong(time.group(1)))
                    .plusMillis(millis(time.group(2))));
  }

  /** It is 0 where there is none. */
  private long number(String line, int position) {
    return word(line, position)
        .filter(text -> text.matches("\\d{1,12}"))
        .map(Long::valueOf)
        .orElse(0L);
  }

  private Optional<String> word(String line, int position) {
    return lines.getOrDefault(line, List.of()).stream().skip(position).findFirst();
  }

  private static long millis(String seconds) {
    return new BigDecimal(seconds.replace(',', '.')).movePointRight(3).longValue();
  }
}
