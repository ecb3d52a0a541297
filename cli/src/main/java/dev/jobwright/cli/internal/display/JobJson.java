package dev.jobwright.cli.internal.display;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jobwright.cli.internal.console.Json;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints: a list with one object for each job. */
public final class JobJson {
  private JobJson() {}

  public static String ofIds(Map<String, JobId> ids) throws IOException {
    List<Map<String, Object>> jobs = new ArrayList<>();
    ids.forEach((name, id) -> jobs.add(new TreeMap<>(Map.of("id", id, "name", name))));
    return Json.write(jobs);
  }

  public static String ofStatuses(
      Collection<JobStatus> statuses, Map<JobId, String> names, RowNames rows) throws IOException {
    return Json.write(
        statuses.stream()
            .map(status -> object(status, names.get(status.id()), rows.ofFailed(status)))
            .toList());
  }

  private static Object object(
      JobStatus status, @Nullable String name, Map<Integer, Map<String, String>> rows) {
    Object job = name == null ? status : ListedJob.of(name, status);
    if (rows.isEmpty()) {
      return job;
    }
    ObjectNode object = Json.object(job);
    rows.forEach(
        (index, row) -> {
          JsonNode task =
              status.tasks().isEmpty() ? object : object.path("tasks").path(index.toString());
          if (task instanceof ObjectNode fields) {
            row.forEach(fields.putObject("row")::put);
          }
        });
    return object;
  }
}
