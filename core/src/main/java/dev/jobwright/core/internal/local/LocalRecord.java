package dev.jobwright.core.internal.local;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The events that one submission's supervisor has recorded, and whether it still runs. */
public final class LocalRecord {

  private static final Pattern JOB = Pattern.compile("job (\\d+) (\\S+)");
  private static final Pattern EVENT = Pattern.compile("(\\d+ \\S+) ([A-Z_]+) (\\d+|-)");

  private final String supervisor;
  private final Map<Integer, Optional<ArraySpec>> jobs = new HashMap<>();
  private final Map<String, Event> latest = new HashMap<>();

  private record Event(JobState state, String exitStatus) {}

  /** Parses the supervisor's state and the events. An incomplete last line is ignored. */
  LocalRecord(String text) {
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    supervisor = lines.get(0);
    for (String line : lines) {
      Matcher job = JOB.matcher(line);
      Matcher event = EVENT.matcher(line);
      if (job.matches()) {
        jobs.put(
            Integer.valueOf(job.group(1)),
            Optional.of(job.group(2))
                .filter(array -> !array.equals(LocalId.WHOLE))
                .map(ArraySpec::parse));
      } else if (event.matches()) {
        latest.put(event.group(1), new Event(JobState.valueOf(event.group(2)), event.group(3)));
      }
    }
  }

  /** The line that declares a job and its array, at the top of the file of events. */
  static String heading(int position, JobSpec job) {
    return "job "
        + position
        + " "
        + Jobs.array(job).map(ArraySpec::toString).orElse(LocalId.WHOLE)
        + "\n";
  }

  /** The indices that the id stands for; none if there is no such job. */
  List<String> indices(LocalId id) {
    if (!jobs.containsKey(id.job())) {
      return List.of();
    }
    return jobs.get(id.job())
        .map(array -> array.indices().mapToObj(Integer::toString))
        .orElse(Stream.of(LocalId.WHOLE))
        .filter(index -> id.isWhole() || index.equals(id.index()))
        .toList();
  }

  JobStatus status(JobId id) {
    LocalId local = LocalId.of(id);
    List<String> indices = indices(local);
    if (indices.isEmpty()) {
      return JobStatus.builder(id, JobState.LOST).reason("there is no record of this job").build();
    }
    if (indices.equals(List.of(local.index()))) {
      return task(id, local.job(), local.index());
    }
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (String index : indices) {
      JobId task = JobId.of(id.scheduler(), id.value() + "_" + index);
      tasks.put(Integer.valueOf(index), task(task, local.job(), index));
    }
    return Statuses.ofArray(id, tasks);
  }

  private JobStatus task(JobId id, int job, String index) {
    Event event = latest.getOrDefault(job + " " + index, new Event(JobState.PENDING, "-"));
    JobStatus.Builder status = JobStatus.builder(id, event.state());
    if (!event.exitStatus().equals("-")) {
      Statuses.exited(status, Integer.parseInt(event.exitStatus()));
    }
    if (event.state() == JobState.SKIPPED) {
      status.reason("a job before it did not succeed");
    } else if (!event.state().isFinal() && supervisor.equals("ended")) {
      status.state(JobState.LOST).reason("its supervisor was killed, or the machine restarted");
    } else if (!event.state().isFinal() && !supervisor.equals("alive")) {
      status.reason(supervisor);
    }
    return status.build();
  }
}
