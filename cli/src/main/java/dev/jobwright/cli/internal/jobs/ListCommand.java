package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Json;
import dev.jobwright.cli.internal.options.SchedulerOptions;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.ListedJob;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "list", description = "Lists your waiting and running jobs.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ListCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--runs",
      description =
          "Lists instead every run (submission) that was made from the directory, with"
              + " its job ids. Interrupted submissions are included.")
  private boolean runs;

  @Option(names = "--json", description = "Prints the list as JSON.")
  private boolean json;

  @Mixin private SchedulerOptions where;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    return runs ? listRuns(out) : listJobs(out);
  }

  private int listJobs(PrintWriter out) throws IOException {
    List<ListedJob> jobs = where.forRecords().list();
    if (json) {
      out.println(Json.write(jobs));
    } else {
      jobs.forEach(
          job ->
              out.println(
                  oneLine(job.status().id() + " " + job.name() + ": " + job.status().summary())));
    }
    return 0;
  }

  private int listRuns(PrintWriter out) throws IOException {
    List<String> unreadable = new ArrayList<>();
    List<Map<String, Object>> objects = new ArrayList<>();
    List<RunRecord> records = where.forRecords().runs().list(unreadable::add);
    if (unreadable.isEmpty()) {
      where.sayIfNoRuns(records);
    }
    for (RunRecord record : records) {
      Optional<ClusterClient> scheduler = where.forRunOn(record.scheduler());
      if (scheduler.isPresent()) {
        Runs.Summary summary = scheduler.get().runs().summarize(record);
        if (json) {
          objects.add(object(record, summary));
        } else {
          print(record, summary, out);
        }
      }
    }
    if (json) {
      out.println(Json.write(objects));
    }
    unreadable.forEach(reason -> spec.commandLine().getErr().println("error: " + reason));
    return unreadable.isEmpty() ? 0 : ExitStatus.REFUSED;
  }

  private static void print(RunRecord record, Runs.Summary summary, PrintWriter out) {
    out.println(
        String.join(" ", record.created().toString(), record.scheduler(), record.folder())
            + record.key().map(key -> " (key " + oneLine(key) + ")").orElse("")
            + ": "
            + (summary.ids().size() - summary.inPart().size())
            + " of "
            + record.jobs().size()
            + " queued"
            + (record.isBusy() ? ", and its submitter is still at work" : "")
            + (summary.isHeld() ? "; its first jobs were queued on hold, and not released" : ""));
    summary
        .ids()
        .forEach(
            (name, id) ->
                out.println(
                    "  "
                        + id
                        + " "
                        + oneLine(name)
                        + (summary.inPart().contains(name) ? " (only some tasks)" : "")));
    summary.inDoubt().forEach(name -> out.println("  may be queued: " + oneLine(name)));
  }

  private static Map<String, Object> object(RunRecord record, Runs.Summary summary) {
    Map<String, Object> run = new LinkedHashMap<>();
    run.put("folder", record.folder());
    run.put("name", record.name());
    record.key().ifPresent(key -> run.put("key", key));
    run.put("scheduler", record.scheduler());
    run.put("created", record.created().toString());
    run.put("held", summary.isHeld());
    List<Map<String, Object>> jobs = new ArrayList<>();
    for (RunPlan.Job job : record.jobs()) {
      Map<String, Object> object = new LinkedHashMap<>(Map.of("name", job.name()));
      JobId id = summary.ids().get(job.name());
      if (id != null) {
        object.put("id", id.toString());
      }
      if (!summary.inDoubt().contains(job.name())) {
        object.put("queued", id != null && !summary.inPart().contains(job.name()));
      }
      jobs.add(object);
    }
    run.put("jobs", jobs);
    return run;
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\p{Cntrl}", " ");
  }
}
