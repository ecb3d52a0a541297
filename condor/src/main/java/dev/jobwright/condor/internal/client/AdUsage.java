package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAd.Field;
import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What one job's ad says of the usage of its latest start. */
record AdUsage(JobAd ad) {
  /**
   * A node's settings are not known here. By default the starter first reports after at most 8
   * seconds, and without cgroups the job's processes are looked at every 15.
   */
  private static final Duration FIRST_REPORT = Duration.ofSeconds(8);

  private static final Duration SNAPSHOT_INTERVAL = Duration.ofSeconds(15);

  private static final int HELD = 5;
  private static final int OUT_OF_RESOURCES = 34;
  private static final int MEMORY_SUBCODE = 102;

  /** Holds by the job's own policy, the node's and the schedd's. */
  private static final Set<Integer> BY_POLICY = Set.of(3, 21, 26);

  /** Holds for AllowedJobDuration and AllowedExecuteDuration. */
  private static final Set<Integer> FOR_TIME = Set.of(46, 47);

  private static final Pattern ABOUT_MEMORY = Pattern.compile("(?i)memory|ResidentSetSize");
  private static final Pattern POLICY_REMOVAL = Pattern.compile("PeriodicRemove|PERIODIC_REMOVE");

  private record Hold(int code, int subcode, String reason) {}

  Measurement measure(JobId id) {
    JobStatus status = ad.status(id);
    Usage.Builder usage = Usage.builder(id);
    instant(Field.QUEUED_AT).ifPresent(usage::submitted);
    if (status.isFinal()) {
      instant(Field.COMPLETED_AT).or(() -> instant(Field.STATUS_AT)).ifPresent(usage::ended);
    }
    Optional<Instant> start = instant(Field.STARTED_AT);
    if (start.isEmpty()) {
      return Measurement.of(usage.build());
    }
    usage.started(start.get()).nodes(nodes());
    Optional<Duration> elapsed = elapsed(start.get(), status);
    elapsed.ifPresent(usage::elapsed);
    // Each is cut to whole seconds, and stays 0 until the first report.
    positive(Field.USER_CPU)
        .map(user -> user + positive(Field.SYSTEM_CPU).orElse(0L))
        .or(() -> positive(Field.SYSTEM_CPU))
        .ifPresent(seconds -> usage.cpuTime(Duration.ofSeconds(seconds)));
    Optional<FailureCause> cause = cause(status);
    cause.ifPresent(usage::cause);
    Duration lasted = elapsed.orElse(Duration.ZERO);
    // The schedd rounds the figure up by as much as a quarter, and keeps the exact one beside it.
    Optional<Memory> peak = kibibytes(Field.EXACT_RSS).or(() -> kibibytes(Field.RSS));
    Optional<Memory> limit = mebibytes(Field.GIVEN_MEMORY).or(() -> mebibytes(Field.ASKED_MEMORY));
    if (lasted.compareTo(FIRST_REPORT) >= 0
        || cause.equals(Optional.of(FailureCause.MEMORY))
        || Measurement.exceeds(peak, limit)) {
      peak.ifPresent(usage::peakMemory);
    }
    return new Measurement(
        usage.build(),
        status.succeeded() && ad.number(Field.STARTS).orElse(1) <= 1,
        lasted.compareTo(SNAPSHOT_INTERVAL) >= 0,
        limit,
        positive(Field.TIME_LIMIT)
            .or(() -> positive(Field.ATTEMPT_LIMIT))
            .map(Duration::ofSeconds));
  }

  /** The time of the last run is entered when that run ends. */
  private Optional<Duration> elapsed(Instant start, JobStatus status) {
    Optional<Duration> elapsed =
        status.state() == JobState.RUNNING
            ? instant(Field.NOW).map(now -> Duration.between(start, now))
            : amount(Field.LAST_RUN_SECONDS)
                .map(Duration::ofSeconds)
                .or(() -> instant(Field.COMPLETED_AT).map(end -> Duration.between(start, end)));
    return elapsed.filter(time -> !time.isNegative());
  }

  /** A slot is called {@code slot1_2@HOST}, and may have its daemon's name before the host. */
  private List<String> nodes() {
    return ad.text(Field.SLOT).or(() -> ad.text(Field.LAST_SLOT)).stream()
        .map(slot -> slot.substring(slot.lastIndexOf('@') + 1))
        .toList();
  }

  /** A job that loses its node or is preempted has not failed: it waits for another slot. */
  private Optional<FailureCause> cause(JobStatus status) {
    Optional<Hold> hold = hold();
    if (status.state() == JobState.TIMED_OUT
        || hold.filter(last -> FOR_TIME.contains(last.code())).isPresent()) {
      return Optional.of(FailureCause.TIME);
    }
    String removal = ad.isRemoved() ? ad.text(Field.REMOVE_REASON).orElse("") : "";
    boolean forMemory =
        hold.filter(this::isForMemory).isPresent()
            || (POLICY_REMOVAL.matcher(removal).find() && blamesMemory(removal));
    return forMemory ? Optional.of(FailureCause.MEMORY) : Optional.empty();
  }

  /** The hold that it is in, or from which it was removed. */
  private Optional<Hold> hold() {
    if (ad.number(Field.STATUS).orElse(0) == HELD) {
      return Optional.of(hold(Field.HOLD_CODE, Field.HOLD_SUBCODE, Field.HOLD_REASON));
    }
    return ad.isRemoved() && ad.number(Field.LAST_STATUS).orElse(0) == HELD
        ? Optional.of(hold(Field.LAST_HOLD_CODE, Field.LAST_HOLD_SUBCODE, Field.LAST_HOLD_REASON))
        : Optional.empty();
  }

  private Hold hold(Field code, Field subcode, Field reason) {
    return new Hold(
        ad.number(code).orElse(0), ad.number(subcode).orElse(0), ad.text(reason).orElse(""));
  }

  /** Older starters give no subcode. Newer ones use the same code for a full disk. */
  private boolean isForMemory(Hold hold) {
    return hold.code() == OUT_OF_RESOURCES
        ? hold.subcode() == MEMORY_SUBCODE
            || (hold.subcode() == 0 && ABOUT_MEMORY.matcher(hold.reason()).find())
        : BY_POLICY.contains(hold.code()) && blamesMemory(hold.reason());
  }

  /**
   * A policy's reason is free text, often the whole expression with all its other conditions. So it
   * counts only if the rounded figure, which policies read, is above the request.
   */
  private boolean blamesMemory(String reason) {
    Optional<Memory> limit = mebibytes(Field.ASKED_MEMORY).or(() -> mebibytes(Field.GIVEN_MEMORY));
    return ABOUT_MEMORY.matcher(reason).find()
        && kibibytes(Field.RSS)
            .flatMap(used -> limit.filter(given -> used.compareTo(given) > 0))
            .isPresent();
  }

  private Optional<Instant> instant(Field field) {
    return positive(field).map(Instant::ofEpochSecond);
  }

  private Optional<Memory> kibibytes(Field field) {
    return positive(field).map(amount -> Memory.ofBytes(amount << 10));
  }

  private Optional<Memory> mebibytes(Field field) {
    return positive(field).map(Memory::ofMebibytes);
  }

  private Optional<Long> positive(Field field) {
    return amount(field).filter(amount -> amount > 0);
  }

  /** Some whole numbers come as reals, such as {@code 3.8E+01}. */
  private Optional<Long> amount(Field field) {
    return ad.text(field)
        .filter(text -> text.matches("\\d+(\\.\\d+)?(E[+-]\\d+)?"))
        .map(text -> Math.round(Double.parseDouble(text)))
        .filter(amount -> amount < 1L << 38);
  }
}
