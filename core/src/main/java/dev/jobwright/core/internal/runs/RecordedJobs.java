package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names and ids that runs gave their jobs, from whichever directory they were submitted. */
public final class RecordedJobs {
  private static final String FUNCTION =
      ResourceFiles.of(file -> RecordedJobs.class.getResourceAsStream(file))
          .shell("print_run_records.sh");

  /** In the place of the line that tells a record's folder and state, which do not matter here. */
  private static final String STATE = "run - 0 0 idle\n";

  private RecordedJobs() {}

  /** By folder, the ids by name. A folder without a readable record is left out. */
  public static Map<String, Map<String, JobId>> read(Transport host, Collection<String> folders) {
    List<String> asked = folders.stream().distinct().toList();
    Map<String, Map<String, JobId>> found = new HashMap<>();
    if (asked.isEmpty()) {
      return found;
    }
    Call call =
        Call.ofFunction("reading the runs' records", FUNCTION, List.of("print_run_records"));
    String[] records = host.run(call.withInput(asked)).orThrow().split("\0", -1);
    // A record that a crash has left with NULs would shift the others.
    for (int i = 0; i < asked.size() && records.length == asked.size() + 1; i++) {
      try {
        found.put(asked.get(i), new RunRecord(STATE + records[i]).ids());
      } catch (SchedulerException ignored) {
        // Its jobs are listed as the scheduler has them.
      }
    }
    return found;
  }
}
