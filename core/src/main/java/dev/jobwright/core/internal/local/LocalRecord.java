package dev.jobwright.core.internal.local;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file {@code events} of one submission, and the state of its supervisor. The lines are:
 *
 * <ul>
 *   <li>{@code job JOB ARRAY}, at the top;
 *   <li>{@code JOB INDEX STATE EXIT_STATUS}, from the supervisor;
 *   <li>{@code note JOB INDEX WORD VALUE}, which tell how a task ended if the supervisor dies;
 *   <li>{@code abandoned}, from the guard, when the supervisor has died and no task is left.
 * </ul>
 */
final class LocalRecord {
  /** The reason of a job whose submission has no folder. */
  static final String NO_FOLDER = "there is no record of this submission";

  private static final String DAMAGED = "its record is damaged, or cannot be read";
  private static final Pattern JOB = Pattern.compile("job (\\d+) (\\S+)");
  private static final Pattern EVENT = Pattern.compile("(\\d+ (?:\\d+|-)) ([A-Z_]+) (\\d+|-)");
  private static final Pattern NOTE = Pattern.compile("(?s)note (\\d+ (?:\\d+|-)) ([a-z]+) (.*)");
  private static final Pattern SUPERVISOR = Pattern.compile("alive|ending|ended|on \\S+");
  private static final int[] NO_ARRAY = {};

  /** As find_state in records.sh gives it. */
  private final String supervisor;

  /** The sorted indices of each job. */
  private final Map<Integer, int[]> jobs = new HashMap<>();

  private final Map<String, LocalTask> tasks = new HashMap<>();
  private boolean abandoned;
  private boolean damaged;

  LocalRecord(String supervisor, String events) {
    this.supervisor = supervisor;
    int start = 0;
    for (int end = events.indexOf('\n'); end >= 0; end = events.indexOf('\n', start)) {
      try {
        read(events.substring(start, end));
      } catch (IllegalArgumentException e) {
        damaged = true;
      }
      start = end + 1;
    }
    // The last line may be unfinished while it is being written.
    damaged |= start < events.length() && supervisor.equals("ended");
    damaged |= jobs.isEmpty() || !SUPERVISOR.matcher(supervisor).matches();
  }

  /** The line that declares a job and its array, at the top of the file of events. */
  static String heading(int position, JobSpec job) {
    return "job "
        + position
        + " "
        + Jobs.array(job).map(ArraySpec::toString).orElse(LocalId.WHOLE)
        + "\n";
  }

  /** Those of the id's tasks that have logs. Throws {@link SchedulerException} if it has none. */
  List<String> startedIndices(JobId id) {
    LocalId local = LocalId.of(id);
    List<String> indices = indices(local);
    if (indices.isEmpty()) {
      throw damaged && !supervisor.equals("missing")
          ? new SchedulerException("the logs of " + id + " cannot be found: " + DAMAGED)
          : SchedulerException.permanent(
              "there is no record of " + id + ", so its logs cannot be found");
    }
    return indices.stream().filter(index -> task(local.job(), index).hasStarted()).toList();
  }

  int jobCount() {
    return jobs.size();
  }

  JobStatus status(JobId id) {
    if (supervisor.equals("missing")) {
      return JobStatus.builder(id, JobState.LOST).reason(NO_FOLDER).build();
    }
    LocalId local = LocalId.of(id);
    List<String> indices = indices(local);
    if (indices.isEmpty()) {
      return damaged
          ? JobStatus.builder(id, JobState.UNKNOWN).reason(DAMAGED).build()
          : JobStatus.builder(id, JobState.LOST).reason("there is no record of this job").build();
    }
    if (indices.equals(List.of(local.index()))) {
      return status(id, task(local.job(), local.index())).build();
    }
    Map<Integer, JobStatus> statuses = new HashMap<>();
    boolean hasStarted = false;
    for (String index : indices) {
      LocalTask task = task(local.job(), index);
      JobId taskId = JobId.of(id.scheduler(), id.value() + "_" + index);
      statuses.put(Integer.valueOf(index), status(taskId, task).build());
      hasStarted |= task.hasStarted();
    }
    JobStatus array = Statuses.ofArray(id, statuses);
    // Between two tasks, an array is not back in the queue.
    return hasStarted && array.state() == JobState.PENDING
        ? array.toBuilder().state(JobState.RUNNING).build()
        : array;
  }

  private JobStatus.Builder status(JobId id, LocalTask task) {
    if (task.state().isFinal()) {
      return task.status(id);
    }
    if (damaged) {
      return JobStatus.builder(id, JobState.UNKNOWN).reason(DAMAGED);
    }
    return switch (supervisor) {
      case "alive" -> task.status(id);
      case "ending" ->
          task.status(id).reason("its supervisor was killed, and its tasks have yet to stop");
      case "ended" -> task.endWithoutSupervisor(id).orElseGet(() -> unfinished(id, task));
      default -> task.status(id).reason(supervisor);
    };
  }

  /** After a restart the last lines may be missing, so only the guard's word is evidence. */
  private JobStatus.Builder unfinished(JobId id, LocalTask task) {
    return abandoned && !task.hasStarted()
        ? JobStatus.builder(id, JobState.CANCELLED)
            .reason("it never started, because its supervisor was killed")
        : JobStatus.builder(id, JobState.LOST)
            .reason("its supervisor was killed, or the machine restarted");
  }

  /** The indices that the id stands for; none if there is no such job. */
  private List<String> indices(LocalId id) {
    int[] all = jobs.get(id.job());
    if (all == null) {
      return List.of();
    }
    if (!id.isWhole()) {
      boolean exists = Arrays.binarySearch(all, Integer.parseInt(id.index())) >= 0;
      return exists ? List.of(id.index()) : List.of();
    }
    return all.length == 0
        ? List.of(LocalId.WHOLE)
        : Arrays.stream(all).mapToObj(Integer::toString).toList();
  }

  private LocalTask task(int job, String index) {
    return tasks.getOrDefault(job + " " + index, new LocalTask());
  }

  private void read(String line) {
    Matcher parts = EVENT.matcher(line);
    if (parts.matches()) {
      JobState state = JobState.valueOf(parts.group(2));
      tasks.computeIfAbsent(parts.group(1), any -> new LocalTask()).change(state, parts.group(3));
    } else if (parts.usePattern(NOTE).matches()) {
      tasks
          .computeIfAbsent(parts.group(1), any -> new LocalTask())
          .note(parts.group(2), parts.group(3));
    } else if (parts.usePattern(JOB).matches()) {
      jobs.put(
          Integer.valueOf(parts.group(1)),
          parts.group(2).equals(LocalId.WHOLE)
              ? NO_ARRAY
              : ArraySpec.parse(parts.group(2)).indices().toArray());
    } else if (line.equals("abandoned")) {
      abandoned = true;
    } else {
      damaged = true;
    }
  }
}
