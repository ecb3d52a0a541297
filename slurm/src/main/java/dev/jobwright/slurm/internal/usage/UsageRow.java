package dev.jobwright.slurm.internal.usage;

import dev.jobwright.slurm.internal.query.Listing.Columns;
import dev.jobwright.slurm.internal.query.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The figures in the row of a job or step. Amounts are 0 where Slurm has none. */
record UsageRow(Row row) {
  static final Columns ACCOUNTING =
      new Columns(
          "|",
          List.of(
              "Start",
              "End",
              "Elapsed",
              "NodeList",
              "Timelimit",
              "AllocTRES",
              "TotalCPU",
              "NTasks",
              "MaxRSS",
              "TRESUsageInTot"));

  /** The first of those columns, by the controller's names. */
  static final Columns QUEUE =
      new Columns(
          "|", List.of("StartTime", "EndTime", "TimeUsed", "NodeList", "TimeLimit", "tres-alloc"));

  private static final Pattern TIME =
      Pattern.compile("(?:(\\d{1,6})-)?(?:(\\d{1,9}):)?(\\d{1,2}):(\\d\\d(?:\\.\\d{1,6})?)");
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?)([KMGTP]?)");

  /** The same row, with what {@code sstat} says of a step that runs. */
  UsageRow withLive(String maxRss, String totals) {
    List<String> details = new ArrayList<>(row.details());
    details.set(ACCOUNTING.details().indexOf("MaxRSS"), maxRss);
    details.set(ACCOUNTING.details().indexOf("TRESUsageInTot"), totals);
    return new UsageRow(
        new Row(
            row.number(),
            row.part(),
            row.key(),
            row.raw(),
            row.submitted(),
            row.state(),
            row.exit(),
            details));
  }

  /** The state without details such as {@code by 0}. */
  String state() {
    return row.state().split("[ +]", -1)[0];
  }

  /** A step's name, such as {@code batch} or {@code 0}. */
  String stepName() {
    return row.part().substring(row.part().indexOf('.') + 1);
  }

  /** A job that waits has an expected start, and one that was cancelled then has that moment. */
  Optional<Instant> start() {
    return nodes().isEmpty() ? Optional.empty() : instant("Start");
  }

  /** The controller gives the expected end of a job that runs. */
  Optional<Instant> end() {
    return row.hasEnded() ? instant("End") : Optional.empty();
  }

  Optional<Duration> elapsed() {
    return start().flatMap(any -> duration(detail("Elapsed")));
  }

  Optional<Duration> timeLimit() {
    return duration(detail("Timelimit"));
  }

  List<String> nodes() {
    return state().equals("PENDING") ? List.of() : NodeNames.of(detail("NodeList"));
  }

  /** TotalCPU lacks the processes that were killed before their parent could wait for them. */
  Duration cpuTime() {
    Duration reaped = duration(detail("TotalCPU")).orElse(Duration.ZERO);
    Duration sampled = duration(tres("TRESUsageInTot", "cpu")).orElse(Duration.ZERO);
    return reaped.compareTo(sampled) >= 0 ? reaped : sampled;
  }

  long tasks() {
    return Math.max(1, amount(detail("NTasks")));
  }

  long cpus() {
    return amount(tres("AllocTRES", "cpu"));
  }

  /** The memory that it was given, as an average over its nodes. */
  long allocatedBytesPerNode() {
    return amount(tres("AllocTRES", "mem")) / Math.max(1, nodes().size());
  }

  /** The peak of a step's largest task. */
  long largestTaskBytes() {
    return amount(detail("MaxRSS"));
  }

  /** The sum over a step's tasks. */
  long allTasksBytes() {
    return Math.max(largestTaskBytes(), amount(tres("TRESUsageInTot", "mem")));
  }

  private Optional<Instant> instant(String column) {
    return Optional.of(detail(column))
        .filter(text -> text.matches("[1-9]\\d{0,11}"))
        .map(text -> Instant.ofEpochSecond(Long.parseLong(text)));
  }

  private String tres(String column, String name) {
    for (String item : detail(column).split(",", -1)) {
      if (item.startsWith(name + "=")) {
        return item.substring(name.length() + 1);
      }
    }
    return "";
  }

  private String detail(String column) {
    int position = ACCOUNTING.details().indexOf(column);
    return position < row.details().size() ? row.details().get(position).strip() : "";
  }

  private static Optional<Duration> duration(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        Duration.ofDays(Long.parseLong(Objects.requireNonNullElse(time.group(1), "0")))
            .plusHours(Long.parseLong(Objects.requireNonNullElse(time.group(2), "0")))
            .plusMinutes(Long.parseLong(time.group(3)))
            .plusMillis(new BigDecimal(time.group(4)).movePointRight(3).longValue()));
  }

  private static long amount(String text) {
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.matches()) {
      return 0;
    }
    int shift = amount.group(2).isEmpty() ? 0 : 10 * ("KMGTP".indexOf(amount.group(2)) + 1);
    double value = Double.parseDouble(amount.group(1)) * (1L << shift);
    // Slurm's marks for "not set" are huge numbers.
    return value < 0x1p56 ? (long) value : 0;
  }
}
