package dev.jobwright.cli.internal.display;

import dev.jobwright.cli.internal.console.Output;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.logs.LogText;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine;

/**
 * Prints logs byte for byte, each on the stream that it was written to. Labels go to standard
 * error, so that standard output holds only what the jobs wrote.
 */
public final class LogPrinter {
  private final ClusterClient scheduler;
  private final RowNames rowNames;
  private final Output out;
  private final Output err;

  public LogPrinter(ClusterClient scheduler, CommandLine command, RowNames rowNames) {
    this.rowNames = rowNames;
    this.scheduler = scheduler;
    this.out = (Output) command.getOut();
    this.err = (Output) command.getErr();
  }

  /**
   * Prints the logs of a job that has this status, and returns why any could not be read.
   *
   * @param name what to label the job with; empty if it is the only one
   */
  public List<String> print(JobStatus job, String name) {
    try {
      return print(scheduler.logs(job.id()), job.tasks(), name, rowNames.source().apply(job));
    } catch (SchedulerException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  /** The same for a job whose status is asked for only if it has several tasks. */
  public List<String> print(JobId id, String name) {
    List<LogFile> logs = scheduler.logs(id);
    if (!hasSeveralTasks(logs)) {
      return print(logs, Map.of(), name, Map.of());
    }
    JobStatus job = scheduler.job(id).status();
    return print(logs, job.tasks(), name, rowNames.source().apply(job));
  }

  private List<String> print(
      List<LogFile> logs,
      Map<Integer, JobStatus> tasks,
      String name,
      Map<Integer, Map<String, String>> rows) {
    List<LogFile> failedFirst = new ArrayList<>(logs);
    failedFirst.sort(Comparator.comparing(log -> failure(log.task(), tasks).isEmpty()));
    boolean labelsTasks =
        hasSeveralTasks(logs)
            || (tasks.size() > 1 && logs.stream().anyMatch(log -> log.task().isPresent()));
    List<String> problems = new ArrayList<>();
    String lastLabel = "";
    boolean endsLine = true;
    int leftOut = 0;
    for (LogText log : scheduler.read(failedFirst)) {
      log.problem().ifPresent(problems::add);
      OptionalInt task = log.file().task();
      if (log.latin1().isEmpty()) {
        leftOut += log.isCut() ? 1 : 0;
        continue;
      }
      String label = labelsTasks ? (name + " " + label(task, tasks, rows)).strip() : name;
      if (!label.equals(lastLabel)) {
        err.println((endsLine ? "" : "\n") + "==> " + label + " <==");
        lastLabel = label;
      }
      if (log.isCut()) {
        err.println(LogText.CUT);
      }
      (log.file().holdsErrors() ? err : out).writeBytes(log.bytes());
      endsLine = log.latin1().endsWith("\n");
    }
    if (leftOut > 0) {
      err.println("[" + leftOut + " more logs are left out; ask for a task by its own id]");
    }
    return problems;
  }

  private static boolean hasSeveralTasks(List<LogFile> logs) {
    return logs.stream().map(LogFile::task).distinct().count() > 1;
  }

  private static Optional<JobStatus> failure(OptionalInt task, Map<Integer, JobStatus> tasks) {
    return Optional.ofNullable(tasks.get(task.orElse(-1)))
        .filter(end -> end.isFinal() && !end.succeeded());
  }

  private static String label(
      OptionalInt task, Map<Integer, JobStatus> tasks, Map<Integer, Map<String, String>> rows) {
    if (task.isEmpty()) {
      return "all tasks";
    }
    return RowNames.name(task.getAsInt(), rows)
        + failure(task, tasks).map(end -> ": " + end.summary()).orElse("");
  }
}
