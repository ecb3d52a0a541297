package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.recorded.RecordedTask;
import dev.jobwright.core.internal.recorded.TaskRecord;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Joins what PBS says of one job or task with what it recorded itself. */
final class Figures {
  static final String NEEDED =
      "ctime|stime|obittime|exec_host|Exit_status|run_count"
          + "|resources_used.(cput|mem|walltime)|Resource_List.(mem|walltime)";

  private static final String ELAPSED = "resources_used.walltime";
  private static final Duration SHORTEST_SAMPLED = Duration.ofSeconds(5);

  /** PBS's words on the job's standard error, which its record keeps. */
  private static final Pattern OVER_MEMORY = Pattern.compile("mem .*exceeded limit");

  /** By default a node takes a sample at least this often. */
  private static final Duration LONGEST_POLL = Duration.ofMinutes(2);

  private static final Set<JobState> NOT_RUN =
      Set.of(JobState.PENDING, JobState.HELD, JobState.SKIPPED);

  private final RecordedTask task;
  private final TaskRecord record;

  /** What the server had of the job when it ended: the figures of its node's last sample. */
  private final Attributes noted;

  private final Attributes pbs;
  private final Optional<Instant> submitted;

  Figures(RecordedTask task, Optional<PbsJob> fromServer) {
    this.task = task;
    this.record = task.record();
    this.noted = Attributes.list("noted\n" + String.join("\n", record.notes()), "").get(0);
    this.pbs = fromServer.filter(PbsJob::hasRun).map(PbsJob::own).orElse(noted);
    this.submitted = task.queued().or(() -> fromServer.flatMap(job -> job.own().time("ctime")));
  }

  Measurement measure() {
    JobStatus status = task.status();
    Usage.Builder usage = Usage.builder(status.id());
    submitted.ifPresent(usage::submitted);
    Optional<Instant> started = record.started().or(() -> pbs.time("stime"));
    if (started.isEmpty() || NOT_RUN.contains(status.state())) {
      return Measurement.of(usage.build());
    }
    Optional<Instant> ended =
        record
            .ended()
            .or(() -> pbs.time("obittime"))
            .or(() -> pbs.duration(ELAPSED).map(started.get()::plus))
            .filter(any -> status.isFinal());
    Optional<Duration> elapsed =
        ended.map(end -> Duration.between(started.get(), end)).or(() -> pbs.duration(ELAPSED));
    usage.started(started.get());
    ended.ifPresent(usage::ended);
    elapsed.filter(time -> !time.isNegative()).ifPresent(usage::elapsed);
    List<String> nodes = nodes();
    usage.nodes(nodes);
    // Both may miss some: PBS the time since its last sample, and bash that on other nodes.
    Stream.concat(pbs.duration("resources_used.cput").stream(), record.cpuTime().stream())
        .max(Comparator.naturalOrder())
        .ifPresent(usage::cpuTime);
    // PBS adds up the memory of all nodes, which does not tell the peak on any one.
    Optional<Memory> used = pbs.size("resources_used.mem");
    Optional<Memory> given = pbs.size("Resource_List.mem");
    used.filter(any -> nodes.size() == 1).ifPresent(usage::peakMemory);
    cause(Measurement.exceeds(used, given)).ifPresent(usage::cause);
    return new Measurement(
        usage.build(),
        status.succeeded() && pbs.positive("run_count").orElse(1) == 1,
        elapsed.filter(this::isWellSampled).isPresent(),
        given.map(all -> Memory.ofBytes(all.bytes() / Math.max(1, nodes.size()))),
        pbs.duration("Resource_List.walltime").or(task::timeLimit));
  }

  /** From {@code a/0*4+b/1}. */
  private List<String> nodes() {
    String hosts = pbs.text("exec_host");
    return hosts.isEmpty()
        ? record.node().stream().toList()
        : Stream.of(hosts.split("\\+"))
            .map(host -> host.replaceFirst("/.*", ""))
            .distinct()
            .toList();
  }

  /** The kernel, unlike PBS, kills a job for its memory without a word. */
  private Optional<FailureCause> cause(boolean usedTooMuch) {
    JobStatus status = task.status();
    if (status.state() == JobState.TIMED_OUT) {
      return Optional.of(FailureCause.TIME);
    }
    if (status.state() != JobState.FAILED) {
      return Optional.empty();
    }
    boolean forMemory =
        OVER_MEMORY.matcher(status.reason().orElse("")).find()
            || (usedTooMuch && status.signal().isPresent());
    return forMemory
        ? Optional.of(FailureCause.MEMORY)
        : ExitStatuses.cause(pbs.number("Exit_status").orElse(0));
  }

  /** Whether the last sample was taken in the last third of the job. */
  private boolean isWellSampled(Duration elapsed) {
    Duration last = noted.duration(ELAPSED).orElseGet(() -> elapsed.minus(LONGEST_POLL));
    return last.compareTo(SHORTEST_SAMPLED) >= 0
        && last.multipliedBy(3).compareTo(elapsed.multipliedBy(2)) >= 0;
  }
}
