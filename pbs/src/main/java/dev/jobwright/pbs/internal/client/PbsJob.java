package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A job, an array or a subjob that qstat has shown.
 *
 * @param whole the array of a subjob, which has its holds and dependencies; else the job itself
 */
record PbsJob(NativeId id, Attributes own, Attributes whole) {
  /** The attributes from which a status follows. */
  static final String STATUS =
      "substate|Hold_Types|depend|comment|Exit_status|run_count|queue|exec_host";

  private static final Pattern ID = Pattern.compile("(\\d{1,15})(?:\\[(\\d{0,9})])?(?:\\.\\S+)?");
  private static final Pattern AWAITS = Pattern.compile("(^|,)(after\\w*|on):");

  /** The substate of a job that qdel has ended. */
  private static final int TERMINATED = 91;

  /** The exit status of a script that signal N has killed is this plus N. */
  private static final int SIGNALLED = 256;

  static List<PbsJob> all(List<Attributes> blocks) {
    Map<String, Attributes> arrays = new HashMap<>();
    List<PbsJob> jobs = new ArrayList<>();
    for (Attributes block : blocks) {
      NativeId id = idOf(block.name());
      if (id.task().isEmpty()) {
        arrays.put(id.number(), block);
      }
      jobs.add(new PbsJob(id, block, arrays.getOrDefault(id.number(), block)));
    }
    return jobs;
  }

  /** Reads {@code 12.server}, {@code 12[].server} or {@code 12[3].server}. */
  static NativeId idOf(String name) {
    Matcher id = ID.matcher(name.strip());
    if (!id.matches()) {
      throw new SchedulerException(
          "PBS printed an id that is not understood: " + Report.quote(name));
    }
    return id.group(2) == null || id.group(2).isEmpty()
        ? NativeId.of(id.group(1))
        : NativeId.of(id.group(1), Integer.parseInt(id.group(2)));
  }

  boolean isArray() {
    return own.name().contains("[]");
  }

  /** Its id for PBS's commands, which add the server's name themselves. */
  String bareId() {
    return own.name().replaceFirst("\\..*", "");
  }

  /** Whether it has finished, or only its files are still being handled. */
  boolean isOver() {
    return own.text("job_state").matches("[EXF]");
  }

  /** A subjob that has not run, or is forgotten, shows its array's attributes, even Exit_status. */
  boolean hasRun() {
    return !own.text("exec_host").isEmpty();
  }

  boolean hasUserHold() {
    return whole.text("Hold_Types").contains("u");
  }

  /**
   * Empty for a subjob that has ended, unless it comes from the history. PBS says "Subjob finished"
   * whatever happened to it.
   */
  Optional<JobStatus> status(boolean hasHistory) {
    String state = own.text("job_state");
    if (state.equals("X") && !hasHistory && !hasRun()) {
      return Optional.empty();
    }
    JobStatus.Builder status =
        switch (state) {
          case "Q", "H", "W", "T" -> waiting();
          case "R", "E", "B" -> id.status(JobState.RUNNING);
          case "S", "U" -> id.status(JobState.RUNNING).reason("it is suspended");
          case "F", "X" -> ended();
          case "M" -> id.status(JobState.UNKNOWN).reason("it was moved to " + own.text("queue"));
          default -> id.status(JobState.UNKNOWN);
        };
    return Optional.of(status.nativeState(state).build());
  }

  /** A job that waits for others has a system hold, as has one that has failed to start. */
  private JobStatus.Builder waiting() {
    String holds = whole.text("Hold_Types");
    boolean awaits = holds.equals("s") && awaitsOthers() && whole.positive("run_count").isEmpty();
    if (awaits) {
      return id.status(JobState.PENDING).reason("it waits for other jobs");
    }
    boolean isHeld = own.text("job_state").equals("H") || whole.text("job_state").equals("H");
    JobStatus.Builder status = id.status(isHeld ? JobState.HELD : JobState.PENDING);
    String comment = whole.text("comment");
    if (!comment.isEmpty() && !comment.startsWith("Job Array Began")) {
      status.reason(comment);
    } else if (isHeld) {
      status.reason(hasUserHold() ? "held by its user" : "held by PBS or an operator");
    } else if (whole.text("job_state").equals("W")) {
      status.reason("it waits for its start time");
    }
    return status;
  }

  private boolean awaitsOthers() {
    return AWAITS.matcher(whole.text("depend")).find();
  }

  private JobStatus.Builder ended() {
    OptionalInt exit =
        id.task().isEmpty() || hasRun() ? own.number("Exit_status") : OptionalInt.empty();
    boolean deleted = own.number("substate").orElse(0) == TERMINATED;
    if (exit.isEmpty()) {
      return awaitsOthers() && whole.number("substate").orElse(0) != TERMINATED
          ? id.status(JobState.SKIPPED).reason("a job that it waited for did not end as required")
          : id.status(JobState.CANCELLED).reason("it was deleted before it ran");
    }
    int code = exit.getAsInt();
    JobStatus.Builder status;
    if (code < 0) {
      status = id.status(ExitStatuses.isTime(code) ? JobState.TIMED_OUT : JobState.FAILED);
      status.reason(ExitStatuses.reason(code));
    } else if (code > SIGNALLED) {
      status = id.status(JobState.FAILED).signal(code - SIGNALLED);
    } else {
      status = Statuses.exited(id.status(code == 0 ? JobState.SUCCEEDED : JobState.FAILED), code);
    }
    return deleted ? status.state(JobState.CANCELLED) : status;
  }
}
