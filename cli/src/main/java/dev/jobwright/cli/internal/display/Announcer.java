package dev.jobwright.cli.internal.display;

import dev.jobwright.cli.internal.console.Signals;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.run.JobId;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Reports each job as soon as it is queued, so that no accident can hide one. */
public final class Announcer implements SubmissionListener {
  private final PrintWriter err;
  private final Signals signals;
  private final SubmissionListener reminder;
  private final Consumer<JobId> inOrder;
  private final Map<String, JobId> queued = new LinkedHashMap<>();
  private List<JobSpec> jobs = List.of();
  private int next;

  /**
   * Makes one for one submission.
   *
   * @param inOrder gets the ids in the order of the file, which need not be that of their queueing
   */
  public Announcer(
      PrintWriter err, Signals signals, SubmissionListener reminder, Consumer<JobId> inOrder) {
    this.err = err;
    this.signals = signals;
    this.reminder = reminder;
    this.inOrder = inOrder;
  }

  @Override
  public synchronized void begins(List<JobSpec> given) {
    jobs = given;
    reminder.begins(given);
    signals.catchFromNow();
  }

  @Override
  public synchronized void queued(String name, JobId id, boolean earlier) {
    queued.put(name, id);
    err.println(
        id + " " + name + (earlier ? ": was submitted before, under this key" : ": submitted"));
    for (; next < jobs.size() && queued.containsKey(jobs.get(next).name()); next++) {
      inOrder.accept(Objects.requireNonNull(queued.get(jobs.get(next).name())));
    }
  }

  /** After a failure, passes on the ids that were waiting for that of an earlier job. */
  public synchronized void flush() {
    jobs.stream()
        .skip(next)
        .map(job -> queued.get(job.name()))
        .filter(Objects::nonNull)
        .forEach(inOrder);
    next = jobs.size();
  }

  public synchronized List<JobSpec> jobs() {
    return jobs;
  }
}
