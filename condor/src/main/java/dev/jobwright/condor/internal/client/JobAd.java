package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The few attributes of one job's ClassAd that give its status. */
public final class JobAd {
  /** The attribute that holds the directory of a submission's files, which is unique. */
  static final String DIRECTORY_ATTRIBUTE = "JobwrightFolder";

  /** The attribute that holds an array's indices, where they are not its jobs' numbers. */
  static final String INDICES_ATTRIBUTE = "JobwrightIndices";

  /** The attribute of DAGMan's own job that holds the number of its nodes. */
  static final String NODES_ATTRIBUTE = "JobwrightNodes";

  /** Reasons and paths may hold any single character, line breaks too. */
  private static final String END_OF_FIELD = "\u001f|\u001f";

  private static final Field[] FIELDS = Field.values();

  private static final int IDLE = 1;
  private static final int RUNNING = 2;
  private static final int REMOVED = 3;
  private static final int COMPLETED = 4;
  private static final int HELD = 5;
  private static final int TRANSFERRING_OUTPUT = 6;
  private static final int SUSPENDED = 7;

  /** What is asked for, as ClassAd expressions. The tools evaluate them. */
  enum Field {
    CLUSTER("ClusterId"),
    PROC("ProcId"),
    PROCS("TotalSubmitProcs"),
    QUEUED_AT("QDate"),
    STATUS("JobStatus"),
    EXIT_CODE("ifThenElse(ExitBySignal =?= true, undefined, ExitCode)"),
    SIGNAL("ifThenElse(ExitBySignal =?= true, ExitSignal, undefined)"),
    REASON("ifThenElse(JobStatus == 5, HoldReason, RemoveReason)"),
    HOLD_CODE("HoldReasonCode"),
    /** Held for its time and about to be removed, removed from such a hold, or removed for it. */
    OUT_OF_TIME(
        "(JobStatus == 5 && member(HoldReasonCode, {46, 47}) && PeriodicRemove) =?= true ||"
            + " (JobStatus == 3 && regexp(\"PeriodicRemove\", RemoveReason) && ((LastJobStatus == 5"
            + " && member(LastHoldReasonCode, {46, 47})) =?= true || (LastJobStatus == 2 &&"
            + " EnteredCurrentStatus - JobCurrentStartDate >= AllowedExecuteDuration))) =?= true"),
    BEING_STOPPED("(JobStatus == 3 && LastJobStatus == 2 && LeaveJobInQueue =!= true) =?= true"),
    DAG("DAGManJobId"),
    NODE("DAGNodeName"),
    NODES(NODES_ATTRIBUTE),
    SUBMISSION_DIRECTORY(DIRECTORY_ATTRIBUTE),
    /** A long list is printed only for the cluster's first job. */
    INDICES(
        "ifThenElse(ProcId == 0 || size(@) < 100, @, undefined)".replace("@", INDICES_ATTRIBUTE)),
    DIRECTORY("Iwd"),
    STDOUT("Out"),
    STDERR("Err");

    private final String expression;

    Field(String expression) {
      this.expression = expression;
    }
  }

  private final Map<Field, String> values;
  private final boolean queued;

  private JobAd(Map<Field, String> values, boolean queued) {
    this.values = values;
    this.queued = queued;
  }

  /** The arguments that make {@code condor_q} or {@code condor_history} print what is parsed. */
  static List<String> format() {
    List<String> arguments = new ArrayList<>();
    for (Field field : FIELDS) {
      arguments.addAll(List.of("-format", "%V" + END_OF_FIELD, field.expression));
    }
    return arguments;
  }

  /**
   * Throws {@link SchedulerException} unless all records are whole, so that other output is not
   * taken for an empty queue.
   */
  static List<JobAd> parse(String text, boolean queued) {
    List<JobAd> ads = new ArrayList<>();
    Map<String, String> shared = new HashMap<>();
    int start = 0;
    for (int first = text.indexOf(END_OF_FIELD);
        first >= 0;
        first = text.indexOf(END_OF_FIELD, start)) {
      // What a site's wrapper prints may come before a record.
      start = Math.max(start, text.lastIndexOf('\n', first) + 1);
      Map<Field, String> values = new EnumMap<>(Field.class);
      for (Field field : FIELDS) {
        int end = text.indexOf(END_OF_FIELD, start);
        if (end < 0) {
          throw notUnderstood(text);
        }
        String value = text.substring(start, end);
        if (!value.equals("undefined") && !value.equals("error")) {
          values.put(field, shared.computeIfAbsent(value, JobAd::unquoted));
        }
        start = end + END_OF_FIELD.length();
      }
      JobAd ad = new JobAd(values, queued);
      if (ad.number(Field.CLUSTER).isEmpty()) {
        throw notUnderstood(text);
      }
      ads.add(ad);
    }
    if (!text.substring(start).isBlank()) {
      throw notUnderstood(text.substring(start));
    }
    return ads;
  }

  int cluster() {
    return number(Field.CLUSTER).orElseThrow();
  }

  int proc() {
    return number(Field.PROC).orElse(0);
  }

  /** How many jobs its cluster has, with those that a throttle still holds back. */
  int procs() {
    return number(Field.PROCS).orElse(1);
  }

  boolean isRemoved() {
    return number(Field.STATUS).orElse(0) == REMOVED;
  }

  boolean isOlderThan(JobAd other) {
    return queuedAt() < other.queuedAt();
  }

  Optional<String> text(Field field) {
    return Optional.ofNullable(values.get(field));
  }

  OptionalInt number(Field field) {
    try {
      String value = values.get(field);
      return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }

  /** A path, resolved against the job's directory. */
  Optional<String> path(Field field) {
    return text(field)
        .map(path -> path.startsWith("/") ? path : text(Field.DIRECTORY).orElse(".") + "/" + path);
  }

  JobStatus status(JobId id) {
    JobStatus.Builder status = JobStatus.builder(id, JobState.UNKNOWN);
    switch (number(Field.STATUS).orElse(0)) {
      case IDLE -> status.state(JobState.PENDING).nativeState("Idle");
      case RUNNING -> status.state(JobState.RUNNING).nativeState("Running");
      case TRANSFERRING_OUTPUT -> status.state(JobState.RUNNING).nativeState("TransferringOutput");
      case SUSPENDED -> status.state(JobState.RUNNING).nativeState("Suspended");
      case HELD -> held(status.nativeState("Held"));
      case REMOVED -> removed(status.nativeState("Removed"));
      case COMPLETED -> completed(status.nativeState("Completed"));
      default -> status.nativeState("JobStatus " + text(Field.STATUS).orElse("undefined"));
    }
    return status.build();
  }

  private void held(JobStatus.Builder status) {
    status
        .state(is(Field.OUT_OF_TIME) ? JobState.TIMED_OUT : JobState.HELD)
        .reason(
            text(Field.REASON).orElse("no reason is given")
                + text(Field.HOLD_CODE).map(code -> "; hold code " + code).orElse(""));
  }

  private void removed(JobStatus.Builder status) {
    if (queued && is(Field.BEING_STOPPED)) {
      status.state(JobState.RUNNING).reason("it is being stopped");
    } else if (is(Field.OUT_OF_TIME)) {
      status.state(JobState.TIMED_OUT).reason("it ran beyond its time limit");
    } else {
      text(Field.REASON).ifPresent(status.state(JobState.CANCELLED)::reason);
    }
  }

  private void completed(JobStatus.Builder status) {
    OptionalInt code = number(Field.EXIT_CODE);
    OptionalInt signal = number(Field.SIGNAL);
    // A job that had nothing to run, as with noop_job, has neither.
    boolean succeeded = signal.isEmpty() && code.orElse(0) == 0;
    status.state(succeeded ? JobState.SUCCEEDED : JobState.FAILED);
    code.ifPresent(exit -> Statuses.exited(status, exit));
    signal.ifPresent(status::signal);
  }

  private boolean is(Field field) {
    return "true".equals(values.get(field));
  }

  private long queuedAt() {
    return text(Field.QUEUED_AT)
        .filter(at -> at.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .orElse(0L);
  }

  /** The tools escape a quote, and nothing else. */
  private static String unquoted(String value) {
    return value.length() > 1 && value.startsWith("\"")
        ? value.substring(1, value.length() - 1).replace("\\\"", "\"")
        : value;
  }

  private static SchedulerException notUnderstood(String text) {
    return new SchedulerException(
        "HTCondor's list of jobs is not understood: " + Report.quote(text.strip()));
  }
}
