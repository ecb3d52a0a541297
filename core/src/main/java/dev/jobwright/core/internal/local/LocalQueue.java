package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Starts the supervisor of a local run. Its number is noted in the run's folder before that. */
record LocalQueue(Transport host, LocalRecords records) implements QueueCommands {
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
    return records.functions() + "enter_runs_directory";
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
    return Optional.of(host.run(call).orThrow().strip()).filter(number -> !number.isEmpty());
  }
}
