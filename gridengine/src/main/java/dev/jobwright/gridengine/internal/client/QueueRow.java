package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A job, or one task of an array, as {@code qstat -xml} lists it.
 *
 * @param task 0 outside an array
 * @param letters its state, such as {@code hqw}; see sge_status(5)
 */
record QueueRow(String number, int task, String name, String letters) {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

  /** Above the largest array that Jobwright submits. A range takes few bytes to state more. */
  private static final int MOST_ROWS = 5_000_000;

  static List<QueueRow> parse(String reply) {
    List<QueueRow> rows = new ArrayList<>();
    for (Xml job : Xml.parse("qstat", reply, "job_info").all("job_list")) {
      String number = job.text("JB_job_number");
      String name = job.text("JB_name");
      String letters = job.text("state");
      String tasks = job.text("tasks");
      if (!number.matches("\\d{1,10}") || !letters.matches("[A-Za-z]+")) {
        throw Xml.notUnderstood("qstat", job.text());
      }
      for (String piece : (tasks.isEmpty() ? "0" : tasks).split(",", -1)) {
        Matcher range = RANGE.matcher(piece);
        if (!range.matches()) {
          throw Xml.notUnderstood("qstat", tasks);
        }
        int first = Integer.parseInt(range.group(1));
        int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
        if (rows.size() + (last - first) / step > MOST_ROWS) {
          throw SchedulerException.permanent(
              "qstat lists too many tasks to read, in job " + number);
        }
        for (int task = first; task <= last; task += step) {
          rows.add(new QueueRow(number, task, name, letters));
        }
      }
    }
    return rows;
  }

  NativeId id() {
    return task == 0 ? NativeId.of(number) : NativeId.of(number, task);
  }

  /** The letter h also stands for a dependency, so the caller tells whether it is held. */
  JobStatus status(boolean isHeld, Optional<String> whyWaiting) {
    JobStatus.Builder status;
    if (waits()) {
      status = id().status(isHeld ? JobState.HELD : JobState.PENDING);
      if (has("h")) {
        status.reason(isHeld ? "on hold" : "it waits for other jobs, or for an operator");
      } else {
        whyWaiting.ifPresent(status::reason);
      }
    } else if (has("rtsST")) {
      status = id().status(JobState.RUNNING);
      if (has("dsST")) {
        status.reason(has("d") ? "it is being deleted" : "suspended");
      }
    } else {
      // Such as one that Univa has preempted.
      status = id().status(JobState.UNKNOWN).reason("Grid Engine calls its state " + letters);
    }
    return status.build();
  }

  boolean waits() {
    return has("qw");
  }

  /** Whether its state has one of these letters. */
  boolean has(String some) {
    return letters.chars().anyMatch(letter -> some.indexOf(letter) >= 0);
  }
}
