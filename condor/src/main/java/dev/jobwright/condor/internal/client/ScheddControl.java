package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.condor.internal.query.AdSource;
import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.Constraints;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.condor.internal.query.Schedd;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks about, cancels and finds the logs of the jobs of one schedd. Thread-safe. */
public final class ScheddControl {
  /** {@code condor_rm} joins its arguments into one expression. */
  private static final int IDS_PER_REMOVAL = 1000;

  private static final String FOLLOWING = ClientTemplates.FILES.shell("follow_job.sh");

  private final ScheddQueries schedd;
  private final Transport host;
  private final AdSource source;

  ScheddControl(ScheddQueries schedd, RunIndex index) {
    this.schedd = schedd;
    this.host = schedd.host();
    this.source = new AdSource(schedd, index);
  }

  public static String handle(JobId id) {
    List<CondorId> parts = CondorId.parse(id);
    return CondorId.handle(parts.stream().map(CondorId::cluster).toList(), parts.get(0).schedd());
  }

  JobAds ads(Collection<JobId> ids) {
    return source.query(parts(ids));
  }

  boolean hasAnswered() {
    return source.hasAnswered();
  }

  Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<CondorId, String> parts = parts(ids);
    JobAds ads = source.query(parts);
    new SpooledOutput(schedd).fetch(ads, parts.keySet());
    return status(ids, ads);
  }

  JobAds ads(JobId id) {
    return source.query(parts(List.of(id)));
  }

  List<GrowingLog> logs(JobId id, boolean isFollowed) {
    Map<CondorId, String> parts = parts(List.of(id));
    JobAds ads = source.query(parts);
    new SpooledOutput(schedd).fetch(ads, parts.keySet());
    List<CondorId> all =
        parts.keySet().stream().flatMap(part -> withTasks(part, ads).stream()).toList();
    if (all.stream().allMatch(part -> ads.of(part).isEmpty())) {
      JobStatus status = Objects.requireNonNull(status(List.of(id), ads).get(id));
      if (status.state() == JobState.LOST || status.succeeded()) {
        throw new SchedulerException(
            id + " is in neither the queue nor the history, so where it logs is not known");
      }
    }
    return all.stream().flatMap(part -> CondorLogs.of(ads, part, isFollowed).stream()).toList();
  }

  String followingFunctions(JobId id) {
    List<CondorId> parts = CondorId.parse(id);
    List<String> state =
        parts.get(0).node().isPresent()
            ? List.of(
                "print_node_state",
                Integer.toString(parts.get(0).cluster()),
                DagNames.jobOf(parts.get(0).node().get()),
                DagDirectory.STATUS_FILE)
            : List.of("print_job_state", Constraints.anyOf(parts));
    List<String> withName = schedd.schedd().command("", List.of());
    return String.join(
        "\n",
        Schedd.FUNCTIONS + schedd.schedd().selection(),
        "schedd=(" + Shell.BASH.words(Words.texts(withName.subList(1, withName.size()))) + ")",
        DagDirectory.READ.definition(),
        FOLLOWING,
        "job_state() { " + Shell.BASH.command(Words.texts(state)) + "; }");
  }

  void hold(Collection<JobId> ids) {
    new CondorHolds(schedd, this::query).hold(parts(ids).keySet());
  }

  void release(Collection<JobId> ids) {
    new CondorHolds(schedd, this::query).release(parts(ids).keySet());
  }

  private List<CondorId> withTasks(CondorId id, JobAds ads) {
    return ads.hasTaskNodes(id)
        ? Objects.requireNonNull(DagProgress.read(host, ads, List.of(id)).get(id.cluster()))
            .nodesOf(id)
        : List.of(id);
  }

  void cancel(Collection<JobId> ids) {
    Set<CondorId> all = parts(ids).keySet();
    List<CondorId> targets =
        Copies.plusAll(
            all.stream().filter(id -> id.node().isEmpty()).toList(),
            withdraw(all.stream().filter(id -> id.node().isPresent()).toList()));
    if (!targets.isEmpty()) {
      saveOutput(targets);
    }
    Copies.inBatches(targets, IDS_PER_REMOVAL).forEach(this::remove);
  }

  private Map<JobId, JobStatus> status(Collection<JobId> ids, JobAds ads) {
    Map<Integer, DagProgress> dags = DagProgress.read(host, ads, parts(ids).keySet());
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      List<JobStatus> parts =
          CondorId.parse(id).stream().map(part -> statusOf(part, ads, dags)).toList();
      statuses.put(id, parts.size() == 1 ? parts.get(0) : Statuses.ofComponents(id, parts));
    }
    return statuses;
  }

  private static JobStatus statusOf(CondorId id, JobAds ads, Map<Integer, DagProgress> dags) {
    return id.node().isPresent()
        ? Objects.requireNonNull(dags.get(id.cluster())).status(id)
        : ads.status(id, id.cluster());
  }

  /** Keeps these nodes from being submitted, and gives the clusters that are left to remove. */
  private List<CondorId> withdraw(List<CondorId> nodes) {
    if (nodes.isEmpty()) {
      return List.of();
    }
    Map<Integer, DagProgress> dags = DagProgress.read(host, query(nodes), nodes);
    List<CondorId> clusters = new ArrayList<>();
    List<CondorId> withdrawn = new ArrayList<>();
    dags.forEach(
        (dag, progress) -> {
          Set<String> asked =
              nodes.stream()
                  .filter(id -> id.cluster() == dag)
                  .map(id -> id.node().orElseThrow())
                  .collect(Collectors.toSet());
          if (progress.hasNothingLeftBut(asked)) {
            clusters.add(progress.id());
          } else {
            withdrawn.addAll(progress.withdraw(host, asked));
          }
        });
    if (!withdrawn.isEmpty()) {
      // DAGMan may have submitted one since the first query.
      JobAds now = query(withdrawn);
      withdrawn.forEach(id -> now.cluster(id).map(id::whole).ifPresent(clusters::add));
    }
    return clusters;
  }

  /**
   * Removing a spooled job that has completed would delete its output, so that is fetched first.
   * Only the queue is asked, and if that fails the jobs are removed all the same.
   */
  private void saveOutput(List<CondorId> targets) {
    try {
      new SpooledOutput(schedd).fetchCompleted(targets);
    } catch (SchedulerException ignored) {
      // See above.
    }
  }

  private void remove(List<CondorId> targets) {
    List<String> names = targets.stream().map(CondorId::local).toList();
    Reply reply = schedd.schedd().run(host, "condor_rm", names);
    if (reply.isLost() || reply.isPermanentFailure()) {
      throw reply.failure();
    }
    // condor_rm fails alike for a job that has ended and for one that it may not remove.
    if (!(reply.succeeded() && reply.out().contains("marked for removal"))
        && anyIsActive(targets)) {
      boolean notMaterialized = reply.err().matches("(?s).*Job \\d+\\.\\d+ not found.*");
      throw new SchedulerException(
          (reply.succeeded()
                  ? "condor_rm removed nothing: "
                      + Report.quote((reply.out() + reply.err()).strip())
                  : reply.complaint())
              + (notMaterialized
                  ? "\na task that a throttle holds back can be cancelled only with its cluster"
                  : ""));
    }
  }

  private boolean anyIsActive(List<CondorId> targets) {
    return status(targets.stream().map(CondorId::toJobId).toList()).values().stream()
        .anyMatch(
            status -> !status.isFinal() && !status.nativeState().orElse("").equals("Removed"));
  }

  private JobAds query(List<CondorId> ids) {
    return source.query(parts(ids.stream().map(CondorId::toJobId).toList()));
  }

  /** Each part of the ids, with the handle of its submission. */
  private static Map<CondorId, String> parts(Collection<JobId> ids) {
    Map<CondorId, String> parts = new LinkedHashMap<>();
    for (JobId id : ids) {
      String handle = handle(id);
      CondorId.parse(id).forEach(part -> parts.put(part, handle));
    }
    return parts;
  }
}
