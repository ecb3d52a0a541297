package dev.jobwright.cli.internal.display;

import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import picocli.CommandLine.Help.Ansi;

/**
 * Waits for jobs and shows their progress. In a pipe, it prints a line for every change. On a
 * terminal, it prints only final states and problems, above a status line that it redraws.
 */
public final class Progress {
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final int WIDEST_LINE = 79;

  private final PrintWriter err;
  private final Map<JobId, String> names;
  private final RowNames rows;
  private final long start = System.nanoTime();
  private final Map<JobId, JobStatus> latest = new HashMap<>();
  private boolean terminal = Ansi.AUTO.enabled();
  private String lastProblem = "";

  public Progress(PrintWriter err, Map<JobId, String> names, RowNames rows) {
    this.err = err;
    this.names = names;
    this.rows = rows;
  }

  /** Prints logs as they grow, before a call of {@link #await}. No line is redrawn among them. */
  public void follow(LogStream logs, TimeLimit timeLimit) throws InterruptedException {
    terminal = false;
    logs.follow(timeLimit, this::changed);
    logs.problems().forEach(problem -> say("warning: " + problem));
    // What the wait reports has to be its own answers.
    latest.clear();
  }

  /** The last status of each job, which is final unless the time has run out. */
  public List<JobStatus> await(Scheduler scheduler, List<JobId> ids, TimeLimit timeLimit)
      throws InterruptedException {
    CompletableFuture<?> end = scheduler.watch(ids, this::changed);
    try {
      while (!hasEnded(end)) {
        // However short the limit, the first answer is waited for.
        if (hasHeardOf(ids.size())
            && timeLimit.duration().filter(limit -> elapsed().compareTo(limit) >= 0).isPresent()) {
          say("gave up waiting after " + timeLimit + "; what has not ended goes on");
          break;
        }
        redraw();
      }
    } finally {
      end.cancel(false);
      err.print(terminal ? ERASE_LINE : "");
      err.flush();
    }
    return ids.stream().map(this::latest).toList();
  }

  private static boolean hasEnded(CompletableFuture<?> end) throws InterruptedException {
    try {
      end.get(1, TimeUnit.SECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SchedulerException permanent
          ? permanent
          : new SchedulerException("waiting failed: " + e.getCause(), e);
    }
  }

  private synchronized boolean hasHeardOf(int jobs) {
    return latest.size() >= jobs;
  }

  private synchronized JobStatus latest(JobId id) {
    return latest.getOrDefault(id, JobStatus.builder(id, JobState.UNKNOWN).build());
  }

  private synchronized void changed(JobStatus status) {
    latest.put(status.id(), status);
    // A failed query makes every job UNKNOWN, so print its reason only once.
    String problem = status.state() == JobState.UNKNOWN ? status.summary() : "";
    boolean repeated = !problem.isEmpty() && problem.equals(lastProblem);
    lastProblem = problem;
    boolean routine = status.state() == JobState.PENDING || status.state() == JobState.RUNNING;
    if (!repeated && !(terminal && routine)) {
      String name = names.get(status.id());
      say(status.id() + (name == null ? "" : " " + name) + ": " + rows.summary(status));
    }
  }

  private synchronized void say(String line) {
    err.println((terminal ? ERASE_LINE : "") + line);
  }

  private synchronized void redraw() {
    if (!terminal) {
      return;
    }
    Map<JobState, Integer> counts = new TreeMap<>();
    latest.values().forEach(status -> counts.merge(status.state(), 1, Integer::sum));
    String states =
        latest.size() == 1
            ? latest.values().iterator().next().summary().replace('\n', ' ')
            : counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
    Duration time = elapsed();
    String line =
        String.format(Locale.ROOT, "%d:%02d %s", time.toMinutes(), time.toSecondsPart(), states);
    err.print(ERASE_LINE + line.substring(0, Math.min(line.length(), WIDEST_LINE)));
    err.flush();
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
