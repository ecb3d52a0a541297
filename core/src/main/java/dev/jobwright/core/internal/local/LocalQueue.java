package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts the supervisor of a local run. That notes its number in the run's folder. */
record LocalQueue(Transport host, LocalRecords records) implements QueueCommands {
  private static final Pattern STARTED = Pattern.compile("(?m)^started (?:none|(\\d{1,9}))\n");

  /** The command of a run's only step. */
  static String start(String folder) {
    return "start_submission " + folder;
  }

  @Override
  public String scheduler() {
    return LocalId.SCHEDULER;
  }

  @Override
  public String program() {
    return "starting the job";
  }

  @Override
  public String preparation() {
    return "";
  }

  @Override
  public String enterRunsDirectory() {
    return records.enterRunsDirectory();
  }

  @Override
  public Failure classify(String errors) {
    return Failure.OTHER;
  }

  @Override
  public Optional<String> find(String folder, RunPlan.Mark mark, Duration age) {
    Call call =
        Call.ofFunction(
            "looking for the job", enterRunsDirectory(), List.of("find_submission", folder));
    String answer = host.run(call).orThrow();
    Matcher started = STARTED.matcher(answer);
    if (!started.find()) {
      throw new SchedulerException(
          "looking for the job gave an answer that is not understood: " + Report.quote(answer));
    }
    return Optional.ofNullable(started.group(1));
  }

  @Override
  public void forget(Map<String, String> folders) {
    List<String> input = new ArrayList<>();
    folders.forEach((handle, folder) -> input.addAll(List.of(handle, folder)));
    String remove =
        ResourceFiles.of(file -> LocalQueue.class.getResourceAsStream(file))
            .shell("remove_records.sh");
    Call call = records.call("removing the jobs' state", "remove_records");
    host.run(Call.of(call.name(), remove + "\n" + call.code()).withInput(input)).orThrow();
  }

  /** Numbers begin again at 1 in each directory of records. */
  @Override
  public boolean stillKnows(String folder, String handle) {
    String origin = host.run(records.call("looking for the job", "print_origin", handle)).orThrow();
    return origin.equals(folder + "\n");
  }
}
