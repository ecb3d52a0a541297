package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.JobQueue;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.gridengine.internal.render.GridEngineSubmission;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks about and changes jobs through qstat, qdel, qhold and qrls. */
public final class GridEngineQueue implements JobQueue {
  private final Commands commands;

  public GridEngineQueue(Transport host) {
    this.commands = new Commands(host);
  }

  @Override
  public String scheduler() {
    return GridEngineSubmission.RECORDER.scheduler();
  }

  @Override
  public Map<NativeId, JobStatus> listed(Collection<String> numbers) {
    Commands.Survey own = commands.survey("", numbers);
    Map<NativeId, JobStatus> statuses = statuses(own, "");
    // A list of all users' jobs may have megabytes, so only the owners of the rest are asked about.
    if (!own.unlisted().isEmpty()) {
      String owners =
          own.unlisted().values().stream()
              .map(JobDetails::owner)
              .distinct()
              .collect(Collectors.joining(","));
      statuses.putAll(statuses(commands.survey(owners, own.unlisted().keySet()), owners));
    }
    return statuses;
  }

  private Map<NativeId, JobStatus> statuses(Commands.Survey survey, String owners) {
    Map<NativeId, JobStatus> statuses = new HashMap<>();
    survey
        .rows()
        .forEach(
            row ->
                statuses.put(
                    row.id(),
                    row.status(
                        survey.held().contains(row.id()),
                        Optional.ofNullable(survey.whyWaiting().get(row.number())))));
    statuses.putAll(
        inError(
            survey.rows().stream().filter(row -> row.waits() && row.has("E")).toList(), owners));
    return statuses;
  }

  /**
   * A job that cannot start stays in the queue, and so do all that wait for it. One that Jobwright
   * queued is therefore deleted, and has failed. Any other is left for its owner to clear.
   */
  private Map<NativeId, JobStatus> inError(List<QueueRow> rows, String owners) {
    Map<String, JobDetails> jobs =
        commands.details(rows.stream().map(QueueRow::number).distinct().toList());
    Map<String, Map<Integer, Xml>> tasks = new HashMap<>();
    jobs.forEach((number, job) -> tasks.put(number, job.tasks()));
    Map<NativeId, JobStatus> statuses = new HashMap<>();
    List<NativeId> failed = new ArrayList<>();
    for (QueueRow row : rows) {
      JobDetails job = jobs.get(row.number());
      String reason =
          Optional.ofNullable(
                  tasks.getOrDefault(row.number(), Map.of()).get(Math.max(1, row.task())))
              .flatMap(JobDetails::error)
              .orElse("Grid Engine gives no reason");
      if (job != null && owners.isEmpty() && job.script().startsWith(".jobwright/")) {
        failed.add(row.id());
        statuses.put(
            row.id(),
            row.id().status(JobState.FAILED).reason("it could not start: " + reason).build());
      } else {
        statuses.put(
            row.id(),
            row.id()
                .status(JobState.HELD)
                .reason("in the error state, which qmod -cj clears: " + reason)
                .build());
      }
    }
    cancel(failed);
    return statuses;
  }

  @Override
  public Map<NativeId, JobStatus> history(Map<String, Instant> queued) {
    Map<NativeId, JobStatus> statuses = new HashMap<>();
    for (LastRun run : LastRun.of(commands, queued).orElse(Map.of()).values()) {
      NativeId id = run.script().id();
      JobStatus status = run.status();
      // A job that keeps a record would have noted its own success.
      boolean keepsRecord = !Instant.EPOCH.equals(queued.get(id.number()));
      if (!(status.succeeded() && keepsRecord && run.script().mayBeParallelTask())) {
        statuses.put(id, status);
      }
    }
    return statuses;
  }

  @Override
  public void cancel(List<NativeId> ids) {
    commands.change("qdel", arguments(ids));
  }

  /** A running task would keep the hold, and then not start again after a checkpoint. */
  @Override
  public void hold(List<NativeId> ids) {
    Set<NativeId> wanted = Set.copyOf(ids);
    List<QueueRow> rows = commands.list();
    Set<NativeId> begun =
        rows.stream()
            .filter(row -> !row.waits())
            .map(row -> NativeId.of(row.number()))
            .filter(wanted::contains)
            .collect(Collectors.toSet());
    List<NativeId> waiting = new ArrayList<>(ids);
    waiting.removeAll(begun);
    rows.stream()
        .filter(row -> row.waits() && begun.contains(NativeId.of(row.number())))
        .forEach(row -> waiting.add(row.id()));
    commands.change("qhold", arguments(waiting));
  }

  @Override
  public void release(List<NativeId> ids) {
    commands.change("qrls", arguments(ids));
  }

  @Override
  public Map<String, String> own() {
    Map<String, String> names = new LinkedHashMap<>();
    commands.list().stream()
        .sorted(Comparator.comparingLong(row -> Long.parseLong(row.number())))
        .forEach(row -> names.put(row.number(), row.name()));
    return names;
  }

  @Override
  public String stateFunction(List<String> numbers) {
    return String.join(
        "\n",
        Commands.ENVIRONMENT,
        Commands.FILES.shell("queue_state.sh"),
        "watched='" + String.join(" ", numbers) + "'");
  }

  /** In the same order, with tasks that follow each other as a range: {@code 42.3-7}. */
  static List<String> arguments(List<NativeId> ids) {
    List<String> words = new ArrayList<>();
    for (int from = 0, to = 0; from < ids.size(); from = ++to) {
      NativeId first = ids.get(from);
      int task = first.task().orElse(0);
      while (task > 0
          && to + 1 < ids.size()
          && ids.get(to + 1).equals(NativeId.of(first.number(), task + to + 1 - from))) {
        to++;
      }
      words.add(
          first.number()
              + (task > 0 ? "." + task : "")
              + (to > from ? "-" + (task + to - from) : ""));
    }
    return words;
  }
}
