package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.condor.internal.query.Schedd;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.client.Listings;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks about, cancels and finds the logs of jobs, each at the schedd that its id names. */
public final class CondorControl implements JobControl {
  private static final Pattern NO_SUCH_SCHEDD =
      Pattern.compile("Collector has no record of schedd|Error: unknown host");

  private final Transport host;
  private final RunIndex index;
  private final Optional<String> listed;
  private final Map<Schedd, ScheddControl> controls = new ConcurrentHashMap<>();
  private @Nullable Schedd configured;

  public CondorControl(Transport host) {
    this(host, Optional.empty());
  }

  /** {@code listed} names the schedd whose jobs are listed, if that is not the usual one. */
  public CondorControl(Transport host, Optional<String> listed) {
    this.listed = listed;
    this.host = host;
    this.index = new RunIndex(host, CondorId.SCHEDULER);
  }

  @Override
  public String handle(JobId id) {
    return ScheddControl.handle(id);
  }

  @Override
  public Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    return CondorNumbers.of(job, position, tasks, control(job)::ads);
  }

  @Override
  public String queueName() {
    return CondorId.SCHEDULER;
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<ScheddControl, List<JobId>> groups = bySchedd(ids);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    ids.forEach(id -> statuses.put(id, JobStatus.builder(id, JobState.UNKNOWN).build()));
    groups.forEach(
        (control, asked) -> {
          try {
            statuses.putAll(control.status(asked));
          } catch (SchedulerException e) {
            String cause = String.valueOf(e.getMessage());
            checkExists(control, asked, cause);
            if (groups.size() == 1 || !e.isRetryable()) {
              throw e;
            }
            // One schedd's outage says nothing about another's jobs.
            asked.forEach(
                id ->
                    statuses.put(
                        id, JobStatus.builder(id, JobState.UNKNOWN).reason(cause).build()));
          }
        });
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    atEachSchedd(ids, ScheddControl::cancel);
  }

  @Override
  public void hold(Collection<JobId> ids) {
    atEachSchedd(ids, ScheddControl::hold);
  }

  @Override
  public void release(Collection<JobId> ids) {
    atEachSchedd(ids, ScheddControl::release);
  }

  @Override
  public List<ListedJob> list() {
    Schedd schedd = listed.map(Schedd::named).orElseGet(this::configured);
    return Listings.unfinished(this, new OwnJobs(new ScheddQueries(host, schedd)).names());
  }

  private void atEachSchedd(Collection<JobId> ids, BiConsumer<ScheddControl, List<JobId>> action) {
    List<SchedulerException> failures = new ArrayList<>();
    bySchedd(ids)
        .forEach(
            (control, asked) -> {
              try {
                action.accept(control, asked);
              } catch (SchedulerException e) {
                failures.add(e);
              }
            });
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  @Override
  public List<LogFile> logs(JobId id) {
    return control(id).logs(id, /* isFollowed= */ false).stream().map(GrowingLog::file).toList();
  }

  @Override
  public List<GrowingLog> growingLogs(JobId id) {
    return control(id).logs(id, /* isFollowed= */ true);
  }

  @Override
  public String followingFunctions(JobId id) {
    return control(id).followingFunctions(id);
  }

  JobAds ads(JobId id) {
    return control(id).ads(id);
  }

  /**
   * The tools say the same of a schedd that is down and of a mistyped name. It is taken for the
   * latter if nothing shows that the schedd has ever been there.
   */
  private void checkExists(ScheddControl control, List<JobId> ids, String cause) {
    if (NO_SUCH_SCHEDD.matcher(cause).find()
        && !control.hasAnswered()
        && ids.stream().map(this::handle).allMatch(handle -> handle.contains("@"))
        && ids.stream().noneMatch(id -> index.originOf(handle(id)).isPresent())) {
      throw SchedulerException.permanent(
          "the pool does not know the schedd of "
              + ids.get(0)
              + "; condor_status -schedd lists those that are up\n"
              + cause);
    }
  }

  private Map<ScheddControl, List<JobId>> bySchedd(Collection<JobId> ids) {
    // A bad id is refused before any command runs.
    ids.forEach(CondorId::parse);
    Map<ScheddControl, List<JobId>> groups = new LinkedHashMap<>();
    ids.forEach(id -> groups.computeIfAbsent(control(id), any -> new ArrayList<>()).add(id));
    return groups;
  }

  private ScheddControl control(JobId id) {
    return controls.computeIfAbsent(
        schedd(id), schedd -> new ScheddControl(new ScheddQueries(host, schedd), index));
  }

  /** A run's record would name the schedd if it were not the host's own. Other ids may not. */
  private Schedd schedd(JobId id) {
    String name = CondorId.parse(id).get(0).schedd();
    if (!name.isEmpty()) {
      return Schedd.named(name);
    }
    Schedd usual = configured();
    return usual.overrules() && index.originOf(handle(id)).isPresent() ? Schedd.LOCAL : usual;
  }

  private synchronized Schedd configured() {
    if (configured == null) {
      configured = Schedd.configured(host);
    }
    return configured;
  }
}
