package dev.jobwright.core.internal.resume;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Removes what one scheduler's ended runs have left in the host's directory. */
public final class RunCleaner {
  /** How long a workflow's manager may take to end after its last job. */
  private static final Duration WINDING_UP = Duration.ofSeconds(20);

  /**
   * What became of the runs' folders.
   *
   * @param kept with the reason for each
   */
  public record Result(List<String> removed, Map<String, String> kept) {}

  private final Client client;
  private final Runs runs;
  private final Map<String, String> kept = new LinkedHashMap<>();

  /** Makes one for one call. */
  public RunCleaner(Client client) {
    this.client = client;
    this.runs = client.runs();
  }

  public List<String> clean() {
    return clean(runs.list(unreadable -> {})).removed();
  }

  /** Cleans those of these runs that are its scheduler's. */
  public Result clean(List<RunRecord> all) {
    String scheduler = client.submitter().commands().scheduler();
    List<RunRecord> records =
        all.stream().filter(one -> one.scheduler().equals(scheduler)).toList();
    Map<String, Collection<JobId>> jobs = new LinkedHashMap<>();
    for (RunRecord record : records) {
      Runs.Summary summary = runs.summarize(record);
      doubtAbout(record, summary)
          .ifPresentOrElse(
              reason -> kept.put(record.folder(), reason),
              () -> jobs.put(record.folder(), summary.ids().values()));
    }
    keepThoseGoing(jobs);
    awaitManagers(notKept(records));
    keepWholeChains(records);
    List<RunRecord> ended = notKept(records);
    List<String> removed = runs.remove(ended);
    ended.forEach(record -> kept.put(record.folder(), "a submitter has just taken it up"));
    removed.forEach(kept::remove);
    runs.removeLeftovers();
    return new Result(removed, kept);
  }

  private Optional<String> doubtAbout(RunRecord record, Runs.Summary summary) {
    // Between two attempts, nothing shows that a submitter is alive.
    boolean mayGoOn =
        !record.isWhollyQueued()
            && !record.wasRefused()
            && record.idleFor().compareTo(client.host().timeout().plusMinutes(1)) < 0;
    if (record.isBusy() || mayGoOn) {
      return Optional.of("it may still be being submitted");
    }
    if (!summary.inDoubt().isEmpty()) {
      return Optional.of("it is not known whether one of its jobs was queued");
    }
    try {
      summary.ids().values().forEach(client.control()::handle);
      record.idOfOnlyStep().ifPresent(client.control()::handle);
    } catch (RefusedException e) {
      return Optional.of("an id in its record is damaged");
    }
    return runs.stillKnows(record)
        ? Optional.empty()
        : Optional.of("its state has been removed or is kept elsewhere, so its end is not known");
  }

  private void keepThoseGoing(Map<String, Collection<JobId>> jobs) {
    Map<JobId, JobStatus> statuses =
        client.status(jobs.values().stream().flatMap(Collection::stream).distinct().toList());
    jobs.forEach(
        (folder, ids) ->
            ids.stream()
                .filter(
                    id ->
                        !Optional.ofNullable(statuses.get(id))
                            .filter(JobStatus::isFinal)
                            .isPresent())
                .findFirst()
                .ifPresent(id -> kept.put(folder, id + " has not ended")));
  }

  /** A workflow that is queued in one step may be a job itself, which writes to the folder. */
  private void awaitManagers(List<RunRecord> records) {
    Map<String, Collection<JobId>> managers = new HashMap<>();
    records.forEach(
        record ->
            record.idOfOnlyStep().ifPresent(id -> managers.put(record.folder(), List.of(id))));
    List<JobId> ids = managers.values().stream().flatMap(Collection::stream).toList();
    List<JobId> going =
        client.status(ids).values().stream()
            .filter(one -> !one.isFinal())
            .map(JobStatus::id)
            .toList();
    if (!Ending.await(client, going, WINDING_UP)) {
      keepThoseGoing(managers);
    }
  }

  /** A resumed run's result has ids of the earlier ones, and the first has the caller's key. */
  private void keepWholeChains(List<RunRecord> records) {
    Map<String, String> resumed = new HashMap<>();
    records.forEach(
        record ->
            Resumption.resumedBy(record).ifPresent(other -> resumed.put(record.folder(), other)));
    for (String going : List.copyOf(kept.keySet())) {
      String earlier = resumed.get(going);
      while (earlier != null && kept.putIfAbsent(earlier, "it is resumed by " + going) == null) {
        earlier = resumed.get(earlier);
      }
    }
  }

  private List<RunRecord> notKept(List<RunRecord> records) {
    return records.stream().filter(record -> !kept.containsKey(record.folder())).toList();
  }
}
