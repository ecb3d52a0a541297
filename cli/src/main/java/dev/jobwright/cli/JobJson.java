package dev.jobwright.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints: a list with one object for each job. */
final class JobJson {
  private JobJson() {}

  static String ofIds(Map<String, JobId> ids) throws IOException {
    List<Map<String, Object>> jobs = new ArrayList<>();
    ids.forEach((name, id) -> jobs.add(start(id, name)));
    return JSON.std.asString(jobs);
  }

  static String ofStatuses(Collection<JobStatus> statuses, Map<JobId, String> names, RowNames rows)
      throws IOException {
    return JSON.std.asString(
        statuses.stream()
            .map(status -> object(status, names.get(status.id()), rows.ofFailed(status)))
            .toList());
  }

  private static Map<String, Object> start(JobId id, @Nullable String name) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("id", id.toString());
    if (name != null) {
      object.put("name", name);
    }
    return object;
  }

  private static Map<String, Object> object(
      JobStatus status, @Nullable String name, Map<Integer, Map<String, String>> rows) {
    Map<String, Object> object = start(status.id(), name);
    object.put("state", status.state().toString());
    object.put("final", status.isFinal());
    status.nativeState().ifPresent(state -> object.put("nativeState", state));
    status.reason().ifPresent(reason -> object.put("reason", reason));
    status.exitCode().ifPresent(code -> object.put("exitCode", code));
    status.signal().ifPresent(signal -> object.put("signal", signal));
    if (status.tasks().isEmpty()) {
      rows.values().forEach(row -> object.put("row", row));
    } else {
      Map<String, Object> tasks = new LinkedHashMap<>();
      status
          .tasks()
          .forEach(
              (index, task) -> {
                Map<String, String> row = rows.get(index);
                tasks.put(
                    index.toString(),
                    object(task, null, row == null ? Map.of() : Map.of(index, row)));
              });
      object.put("tasks", tasks);
    }
    if (!status.steps().isEmpty()) {
      object.put(
          "steps", status.steps().stream().map(step -> object(step, null, Map.of())).toList());
    }
    return object;
  }
}
