package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RecordedJobs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SlurmStates;
import dev.jobwright.slurm.internal.query.SplitId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the user's jobs in the queue, under the ids that their submission gave. */
record OwnJobs(SlurmCommands commands) {
  /** A name or a path may hold a line break, so a row has an end of its own. */
  private static final String FORMAT =
      "JobArrayID:\u001f,State:\u001f,WorkDir:\u001f,Command:\u001f,Name:\u001e";

  private static final Pattern HEADING = Pattern.compile("(?m)^JOBID\u001f.*\u001e\n");
  private static final Pattern ROW =
      Pattern.compile("(?s)(\\d{1,10})\\S*?\u001f(\\S+?)\u001f(.*?)\u001f(.*?)\u001f(.*?)\u001e\n");

  private static final Pattern SCRIPT_OF_RUN =
      Pattern.compile("(?s)((?:.*/)?\\.jobwright/.+)/[^/]+");

  private record Queued(String name, Optional<String> folder) {}

  private record Named(JobId id, String name) {}

  /** Their names by id, the oldest first. An array or heterogeneous job has one id. */
  Map<JobId, String> names() {
    Map<Long, Queued> queued = queued();
    List<String> folders = queued.values().stream().flatMap(job -> job.folder().stream()).toList();
    Map<String, Map<String, Named>> recorded = new HashMap<>();
    RecordedJobs.read(commands.host(), folders)
        .forEach((folder, ids) -> recorded.put(folder, byNumber(ids)));
    Map<JobId, String> names = new LinkedHashMap<>();
    queued.forEach(
        (number, job) -> {
          Named named =
              job.folder()
                  .map(recorded::get)
                  .map(jobs -> jobs.get(number.toString()))
                  .orElse(new Named(JobId.of(SlurmId.SCHEDULER, number.toString()), job.name()));
          names.put(named.id(), named.name());
        });
    return names;
  }

  private Map<Long, Queued> queued() {
    String out = commands.ownJobs("", FORMAT);
    Matcher heading = HEADING.matcher(out);
    if (!heading.find()) {
      throw notUnderstood(out);
    }
    Map<Long, Queued> queued = new TreeMap<>();
    Matcher row = ROW.matcher(out);
    int at = heading.end();
    for (; row.region(at, out.length()).lookingAt(); at = row.end()) {
      if (!SlurmStates.hasEnded(row.group(2))) {
        queued.computeIfAbsent(
            Long.valueOf(row.group(1)),
            number -> new Queued(row.group(5), folder(row.group(3), row.group(4))));
      }
    }
    if (!out.substring(at).isBlank()) {
      throw notUnderstood(out.substring(at));
    }
    return queued;
  }

  private static Optional<String> folder(String workdir, String command) {
    Matcher script = SCRIPT_OF_RUN.matcher(command);
    return script.matches()
        ? Optional.of((command.startsWith("/") ? "" : workdir + "/") + script.group(1))
        : Optional.empty();
  }

  private static Map<String, Named> byNumber(Map<String, JobId> ids) {
    Map<String, Named> jobs = new HashMap<>();
    ids.forEach(
        (name, id) ->
            SplitId.of(id)
                .map(SplitId::slurmIds)
                .orElse(List.of(id))
                .forEach(part -> jobs.put(SlurmId.of(part).number(), new Named(id, name))));
    return jobs;
  }

  private static SchedulerException notUnderstood(String rest) {
    return new SchedulerException(
        "squeue gave a list that is not understood: "
            + Report.quote(rest.lines().findFirst().orElse("")));
  }
}
