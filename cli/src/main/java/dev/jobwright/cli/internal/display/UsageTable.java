package dev.jobwright.cli.internal.display;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lays out a job's usage for a person. */
public final class UsageTable {
  private static final int MOST_LISTED = 8;

  private UsageTable() {}

  public static List<String> lines(JobStatus status, Usage usage) {
    boolean isArray = !usage.tasks().isEmpty();
    List<String> lines = new ArrayList<>();
    lines.add(status.id() + " " + status.summary().replace('\n', ' '));
    usage.submitted().ifPresent(time -> lines.add(line("submitted", text(time))));
    usage.started().ifPresent(time -> lines.add(line("started", text(time))));
    usage.ended().ifPresent(time -> lines.add(line("ended", text(time))));
    if (!usage.nodes().isEmpty()) {
      lines.add(line("nodes", firstOf(usage.nodes())));
    }
    lines.add(figure("elapsed", usage.elapsed().map(UsageTable::text), isArray, "longest task"));
    lines.add(figure("CPU time", usage.cpuTime().map(UsageTable::text), isArray, "all tasks"));
    Optional<String> peak = usage.peakMemory().map(memory -> memory.toMebibytes() + "M");
    lines.add(figure("peak memory", peak, isArray, "largest task"));
    usage
        .cause()
        .ifPresent(cause -> lines.add(line("cause", isArray ? causes(usage) : "" + cause)));
    usage.suggestion().ifPresent(request -> lines.add(line("suggestion", text(request))));
    return lines;
  }

  private static String figure(String name, Optional<String> value, boolean isArray, String of) {
    return line(
        name, value.map(known -> isArray ? known + " (" + of + ")" : known).orElse("unknown"));
  }

  private static String line(String name, String value) {
    return String.format(Locale.ROOT, "  %-12s %s", name, value);
  }

  private static String causes(Usage array) {
    return array.tasks().entrySet().stream()
        .filter(task -> task.getValue().cause().isPresent())
        .collect(
            groupingBy(
                task -> task.getValue().cause().orElseThrow(),
                TreeMap::new,
                mapping(task -> task.getKey().toString(), toList())))
        .entrySet()
        .stream()
        .map(
            cause ->
                cause.getKey()
                    + (cause.getValue().size() == 1 ? " (task " : " (tasks ")
                    + firstOf(cause.getValue())
                    + ")")
        .collect(joining(", "));
  }

  private static String firstOf(List<String> items) {
    return items.stream().limit(MOST_LISTED).collect(joining(", "))
        + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
  }

  /** As in a job file. */
  private static String text(Resources request) {
    return Stream.concat(
            request.memory().flatMap(MemoryRequest::amount).map(size -> "memory: " + size).stream(),
            request.timeLimit().map(limit -> "time: " + limit).stream())
        .collect(joining(", ", "{", "}"));
  }

  private static String text(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static String text(Duration time) {
    return time.toSeconds() < 60
        ? BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + "s"
        : Duration.ofSeconds(time.toSeconds())
            .toString()
            .substring("PT".length())
            .toLowerCase(Locale.ROOT);
  }
}
